package dev.settle.graph.dialect.scf;

import dev.settle.graph.Attribute;
import dev.settle.graph.Op;
import dev.settle.graph.Region;
import dev.settle.graph.Type;
import dev.settle.graph.Types;
import dev.settle.graph.Value;
import dev.settle.graph.mlir.syntax.DynamicIndexList;
import dev.settle.graph.mlir.syntax.OpParser;
import dev.settle.graph.mlir.syntax.OpParser.Parameter;
import dev.settle.graph.mlir.syntax.OpPrinter;
import dev.settle.graph.mlir.syntax.Tokens;
import dev.settle.graph.verify.Segments;
import java.util.List;
import org.eclipse.collections.impl.list.mutable.primitive.LongArrayList;

/** The custom forms of {@code scf}'s parallel loops. */
final class ParallelSyntax {
  static final String REDUCE = "scf.reduce";
  static final String IN_PARALLEL = "scf.forall.in_parallel";

  /** What stands before the lower bounds, the upper bounds and the steps. */
  private static final List<String> KEYWORDS = List.of("=", "to", "step");

  private ParallelSyntax() {}

  static void readParallel(OpParser parser) {
    List<Parameter> counters = LoopSyntax.counters(parser);
    LongArrayList sizes = new LongArrayList();
    for (String keyword : KEYWORDS) {
      parser.tokens().expect(keyword);
      parser.parenthesizedOperands();
      sizes.add(parser.untyped());
      parser.typeRest(Types.INDEX);
    }
    if (parser.tokens().accept("init")) {
      parser.parenthesizedOperands();
    }
    sizes.add(parser.untyped());
    List<Type> results = parser.arrowTypes();
    parser.setResults(results);
    parser.typeOperands(results);
    parser.set(Segments.OPERANDS, Segments.of(sizes.toArray()));
    parser.terminate(parser.region(counters), REDUCE);
    parser.dictionary();
  }

  static void readForAll(OpParser parser) {
    Tokens in = parser.tokens();
    List<Parameter> parameters = LoopSyntax.counters(parser);
    LongArrayList sizes = new LongArrayList();
    if (in.accept("in")) {
      parser.set(ParallelBounds.LOWER, repeated(0, parameters.size()));
      parser.set(ParallelBounds.STEP, repeated(1, parameters.size()));
      sizes.addAll(0, bounds(parser, ParallelBounds.UPPER), 0);
    } else {
      for (int i = 0; i < KEYWORDS.size(); i++) {
        in.expect(KEYWORDS.get(i));
        sizes.add(bounds(parser, ParallelBounds.ATTRIBUTES.get(i)));
      }
    }
    List<Parameter> outputs = in.accept("shared_outs") ? LoopSyntax.assignments(parser) : List.of();
    sizes.add(outputs.size());
    List<Type> results = parser.arrowTypes();
    parser.setResults(results);
    parameters.addAll(LoopSyntax.typed(parser, outputs, results));
    parser.set(Segments.OPERANDS, Segments.of(sizes.toArray()));
    Op exit = parser.terminate(parser.region(parameters), IN_PARALLEL);
    if (exit.regions().isEmpty()) {
      exit.addRegion().addBlock();
    }
    parser.dictionary();
  }

  static void readInParallel(OpParser parser) {
    Region body = parser.region();
    if (body.isEmpty()) {
      body.addBlock();
    }
    parser.dictionary();
  }

  /** Reads a list of numbers and operands, and returns how many were operands. */
  private static long bounds(OpParser parser, String attribute) {
    DynamicIndexList list = DynamicIndexList.read(parser, '(', ')');
    list.values().forEach(parser::addOperand);
    parser.typeRest(Types.INDEX);
    parser.set(attribute, list.numbers());
    return list.values().size();
  }

  private static Attribute repeated(long number, int count) {
    return new Attribute.IntArray(
        Types.I64, LongArrayList.newWithNValues(count, number).toImmutable());
  }

  /** Prints an {@code scf.parallel} or an {@code scf.forall}. */
  static void print(OpPrinter out, Op op) {
    ParallelBounds bounds = ParallelBounds.of(op);
    List<Value> counters = op.region(0).entry().arguments().subList(0, bounds.rank());
    out.add(op.name()).add(" (").values(counters).add(")");
    boolean isForAll = op.is("scf.forall");
    if (isForAll && bounds.isNormalized()) {
      bounds.upper().print(out.add(" in "));
    } else {
      for (int i = 0; i < KEYWORDS.size(); i++) {
        bounds.lists().get(i).print(out.add(" " + KEYWORDS.get(i) + " "));
      }
    }
    if (isForAll) {
      LoopSyntax.printCarried(out, " shared_outs", op).add(" ").body(op.region(0));
      out.otherAttributes(
          op,
          Segments.OPERANDS,
          Segments.FORMER_OPERANDS,
          ParallelBounds.LOWER,
          ParallelBounds.UPPER,
          ParallelBounds.STEP);
    } else {
      if (op.resultCount() > 0) {
        out.add(" init (").values(LoopSyntax.last(op.operands(), op.resultCount())).add(")");
      }
      LoopSyntax.printResults(out, op).add(" ").body(op.region(0));
      out.otherAttributes(op, Segments.OPERANDS, Segments.FORMER_OPERANDS);
    }
  }
}
