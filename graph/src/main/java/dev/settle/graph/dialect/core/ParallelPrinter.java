package dev.settle.graph.dialect.core;

import dev.settle.graph.Attribute;
import dev.settle.graph.Builder;
import dev.settle.graph.Op;
import dev.settle.graph.Type;
import dev.settle.graph.Types;
import dev.settle.graph.Value;
import dev.settle.graph.mlir.syntax.OpPrinter;
import dev.settle.graph.verify.Segments;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.eclipse.collections.api.list.primitive.ImmutableLongList;
import org.eclipse.collections.impl.factory.primitive.LongLists;

/** Prints the custom forms of {@code scf}'s parallel loops and their terminators. */
final class ParallelPrinter {
  private static final List<String> KEYWORDS = List.of(" = (", " to (", " step (");
  private static final List<String> BOUNDS =
      List.of("staticLowerBound", "staticUpperBound", "staticStep");

  private ParallelPrinter() {}

  /** Prints a well-formed op, or prints nothing and returns false. */
  static boolean print(OpPrinter out, Op op) {
    return switch (op.name()) {
      case "scf.parallel" -> parallel(out, op);
      case "scf.forall" -> forAll(out, op);
      case ScfReader.REDUCE -> reduce(out, op);
      case "scf.reduce.return" -> {
        out.add("scf.reduce.return ").values(op.operands()).otherAttributes(op);
        out.add(" : ").typesOf(op.operands());
        yield true;
      }
      case ScfReader.IN_PARALLEL -> {
        out.add(op.name()).add(" ");
        out.region(op.region(0));
        out.otherAttributes(op);
        yield true;
      }
      default -> false;
    };
  }

  /**
   * Returns whether {@code values} are {@code indices} of that type, and then like {@code rest}.
   */
  private static boolean areIndicesThen(List<Value> values, int indices, List<Value> rest) {
    List<Type> wanted = new ArrayList<>(Collections.nCopies(indices, Types.INDEX));
    wanted.addAll(Builder.typesOf(rest));
    return Builder.typesOf(values).equals(wanted);
  }

  private static boolean hasSegments(Op op, long... sizes) {
    return op.attributes().get(Segments.OPERANDS).filter(Segments.of(sizes)::equals).isPresent();
  }

  private static boolean parallel(OpPrinter out, Op op) {
    List<Value> counters = op.region(0).entry().arguments();
    List<Value> operands = op.operands();
    int rank = counters.size();
    if (!hasSegments(op, rank, rank, rank, op.resultCount())
        || !areIndicesThen(counters, rank, List.of())
        || !areIndicesThen(operands, 3 * rank, op.results())) {
      return false;
    }
    out.add("scf.parallel (").values(counters).add(")");
    for (int i = 0; i < KEYWORDS.size(); i++) {
      out.add(KEYWORDS.get(i)).values(operands.subList(i * rank, (i + 1) * rank)).add(")");
    }
    if (op.resultCount() > 0) {
      out.add(" init (").values(operands.subList(3 * rank, operands.size())).add(")");
    }
    ScfPrinter.resultTypes(out, op).add(" ");
    out.body(op.region(0));
    out.otherAttributes(op, Segments.OPERANDS);
    return true;
  }

  /** With no regions, a dictionary would be taken for one. */
  private static boolean reduce(OpPrinter out, Op op) {
    if (op.regions().size() != op.operandCount()
        || (op.regions().isEmpty() && !op.attributes().isEmpty())) {
      return false;
    }
    out.add(op.name());
    if (op.operandCount() > 0) {
      out.add("(").typedValues(op.operands()).add(") ").commas(op.regions(), out::region);
    }
    out.otherAttributes(op);
    return true;
  }

  private static boolean forAll(OpPrinter out, Op op) {
    List<Value> arguments = op.region(0).entry().arguments();
    int rank = arguments.size() - op.resultCount();
    List<ImmutableLongList> bounds = BOUNDS.stream().map(name -> bounds(op, name)).toList();
    int[] dynamic =
        bounds.stream().mapToInt(list -> list.count(n -> n == ScfReader.DYNAMIC)).toArray();
    if (rank < 1
        || bounds.stream().anyMatch(list -> list.size() != rank)
        || !hasSegments(op, dynamic[0], dynamic[1], dynamic[2], op.resultCount())
        || !areIndicesThen(arguments, rank, op.results())
        || !areIndicesThen(op.operands(), dynamic[0] + dynamic[1] + dynamic[2], op.results())) {
      return false;
    }
    out.add("scf.forall (").values(arguments.subList(0, rank)).add(")");
    Iterator<Value> operands = op.operands().iterator();
    if (bounds.get(0).allSatisfy(n -> n == 0) && bounds.get(2).allSatisfy(n -> n == 1)) {
      mixed(out.add(" in ("), bounds.get(1), operands);
    } else {
      for (int i = 0; i < KEYWORDS.size(); i++) {
        mixed(out.add(KEYWORDS.get(i)), bounds.get(i), operands);
      }
    }
    if (op.resultCount() > 0) {
      List<Value> outputs = new ArrayList<>();
      operands.forEachRemaining(outputs::add);
      ScfPrinter.assignments(
          out.add(" shared_outs"), arguments.subList(rank, arguments.size()), outputs);
    }
    ScfPrinter.resultTypes(out, op).add(" ");
    out.body(op.region(0));
    out.otherAttributes(op, Segments.OPERANDS, BOUNDS.get(0), BOUNDS.get(1), BOUNDS.get(2));
    return true;
  }

  private static ImmutableLongList bounds(Op op, String name) {
    return op.attributes()
        .get(name, Attribute.IntArray.class)
        .map(Attribute.IntArray::values)
        .orElse(LongLists.immutable.empty());
  }

  private static void mixed(OpPrinter out, ImmutableLongList bounds, Iterator<Value> operands) {
    for (int i = 0; i < bounds.size(); i++) {
      out.add(i == 0 ? "" : ", ");
      if (bounds.get(i) == ScfReader.DYNAMIC) {
        out.value(operands.next());
      } else {
        out.add(bounds.get(i));
      }
    }
    out.add(")");
  }
}
