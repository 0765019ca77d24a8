package dev.settle.graph.dialect.affine;

import dev.settle.graph.Attribute;
import dev.settle.graph.Op;
import dev.settle.graph.Type;
import dev.settle.graph.Types;
import dev.settle.graph.affine.AffineExpr;
import dev.settle.graph.dialect.scf.LoopSyntax;
import dev.settle.graph.mlir.syntax.OpParser;
import dev.settle.graph.mlir.syntax.OpParser.Parameter;
import dev.settle.graph.mlir.syntax.OpPrinter;
import dev.settle.graph.mlir.syntax.Tokens;
import dev.settle.graph.verify.Violation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/** The custom form of {@code affine.parallel}. */
final class ParallelSyntax {
  static final String REDUCTIONS = "reductions";

  /** The kinds of reduction, in the order of their numbers. */
  private static final List<String> KINDS =
      List.of(
          "addf",
          "addi",
          "assign",
          "maximumf",
          "maxs",
          "maxu",
          "minimumf",
          "mins",
          "minu",
          "mulf",
          "muli",
          "ori",
          "andi",
          "maxnumf",
          "minnumf");

  private ParallelSyntax() {}

  static void read(OpParser parser) {
    Tokens in = parser.tokens();
    List<Parameter> counters = LoopSyntax.counters(parser);
    in.expect('=');
    bounds(parser, "max", LoopBounds.LOWER_MAP, LoopBounds.LOWER_GROUPS);
    in.expect("to");
    bounds(parser, "min", LoopBounds.UPPER_MAP, LoopBounds.UPPER_GROUPS);
    List<Attribute> steps =
        in.accept("step")
            ? steps(parser)
            : Collections.nCopies(counters.size(), Attribute.of(1, Types.I64));
    parser.set(LoopBounds.STEPS, Attribute.array(steps));
    List<Attribute> reductions = new ArrayList<>();
    for (boolean more = in.accept("reduce") && in.opens('(', ')'); more; more = in.continues(')')) {
      reductions.add(Attribute.of(in.choice(KINDS), Types.I64));
    }
    parser.set(REDUCTIONS, Attribute.array(reductions));
    parser.setResults(parser.arrowTypes());
    parser.terminate(parser.region(counters), MapSyntax.YIELD);
    parser.dictionary();
  }

  /** Reads {@code (%a, max(%b, 0))} as one map, and how many of its results each bound has. */
  private static void bounds(OpParser parser, String keyword, String map, String groups) {
    Tokens in = parser.tokens();
    InlineMap bounds = new InlineMap(parser);
    IntArrayList sizes = new IntArrayList();
    for (boolean more = in.opens('(', ')'); more; more = in.continues(')')) {
      if (in.accept(keyword)) {
        sizes.add(bounds.readList('(', ')'));
      } else {
        bounds.readOne();
        sizes.add(1);
      }
    }
    bounds.addTo(map);
    parser.typeRest(Types.INDEX);
    IntList distinct = sizes.distinct();
    String literal = distinct.size() > 1 ? sizes.makeString("[", ", ", "]") : distinct.makeString();
    parser.set(groups, new Attribute.Dense(literal, Type.tensor(Types.I32, sizes.size())));
  }

  /** A step may be any expression of numbers. */
  private static List<Attribute> steps(OpParser parser) {
    InlineMap list = new InlineMap(parser);
    list.readList('(', ')');
    List<Attribute> steps = new ArrayList<>();
    for (AffineExpr step : list.map().results()) {
      long number =
          AffineRanges.constant(step)
              .orElseThrow(() -> parser.error("expected a number as each step"));
      steps.add(Attribute.of(number, Types.I64));
    }
    return steps;
  }

  /** Prints the op, or prints nothing and returns false. */
  static boolean print(OpPrinter out, Op op) {
    AppliedMap lower = AppliedMap.of(op, LoopBounds.LOWER_MAP, 0);
    AppliedMap upper = AppliedMap.of(op, LoopBounds.UPPER_MAP, lower.end());
    List<LoopBounds> bounds = LoopBounds.of(op);
    if (!InlineMap.canSay(lower)
        || !InlineMap.canSay(upper)
        || !bounds.stream()
            .flatMap(it -> Stream.of(it.lower(), it.upper()))
            .allMatch(InlineMap::namesNoResultGroupTwice)) {
      return false;
    }
    out.add("affine.parallel (").values(op.region(0).entry().arguments());
    out.add(") = (").commas(bounds, it -> printBound(out, it.lower(), "max("));
    out.add(") to (").commas(bounds, it -> printBound(out, it.upper(), "min(")).add(")");
    if (bounds.stream().anyMatch(it -> it.step() != 1)) {
      out.add(" step (").commas(bounds, it -> out.add(it.step())).add(")");
    }
    if (op.resultCount() > 0) {
      out.add(" reduce (")
          .commas(op.attributes().elements(REDUCTIONS), it -> out.add(Attribute.of(kind(op, it))));
      LoopSyntax.printResults(out.add(")"), op);
    }
    out.add(" ").bodyWithImpliedEnd(op.region(0));
    out.otherAttributes(
        op,
        LoopBounds.LOWER_MAP,
        LoopBounds.LOWER_GROUPS,
        LoopBounds.UPPER_MAP,
        LoopBounds.UPPER_GROUPS,
        LoopBounds.STEPS,
        REDUCTIONS);
    return true;
  }

  /** Returns the name of the reduction that has that number. */
  static String kind(Op op, Attribute reduction) {
    long number = reduction instanceof Attribute.Int it ? it.value().longValue() : -1;
    if (number < 0 || number >= KINDS.size()) {
      throw new Violation(op, "has the unknown reduction " + reduction);
    }
    return KINDS.get((int) number);
  }

  private static void printBound(OpPrinter out, AppliedMap bound, String opening) {
    if (bound.results().size() == 1) {
      InlineMap.print(out, bound);
    } else {
      InlineMap.print(out.add(opening), bound).add(")");
    }
  }
}
