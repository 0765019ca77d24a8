package dev.settle.graph.flow;

import dev.settle.graph.Attribute;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.Region;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The shapes of flow that many ops share. They serve for a user's own ops as well. */
public final class Flows {
  /** Runs the op's regions once, and gives what they yield as its results. */
  public static final OpFlow RUN_REGIONS =
      (op, edges) -> {
        List<Value> results = op.results();
        for (Region region : op.regions()) {
          results = drop(results, run(op, region, Guard.ALWAYS, results, edges));
        }
      };

  /** Gives operand 0 as result 0. */
  public static final OpFlow PASS =
      (op, edges) -> edges.leave(op, Guard.ALWAYS).carry(take(op.inputs(), 1), op.results());

  private Flows() {}

  /** Returns the flow of an op that calls the function in {@code attribute} on its operands. */
  public static OpFlow call(String attribute) {
    return (op, edges) ->
        callee(op, attribute, edges).ifPresent(f -> call(op, f, Guard.ALWAYS, data(op), edges));
  }

  /** Returns the function that {@code attribute} names, as {@link Edges#callee} does. */
  public static Optional<Func> callee(Op op, String attribute, Edges edges) {
    return op.attributes().get(attribute, Attribute.Symbol.class).flatMap(edges::callee);
  }

  /** Declares a call of {@code callee}, whose returned values are the results of {@code op}. */
  public static void call(Op op, Func callee, Guard when, List<Use> arguments, Edges edges) {
    edges.enter(op, callee.entry(), when).carry(arguments, callee.arguments());
    for (Op exit : callee.returns()) {
      // Another call may have reached the callee, so the guard applies on the way back too.
      edges.leave(exit, when).carry(exit.inputs(), op.results());
    }
  }

  /**
   * Enters a region that takes no arguments. Returns how many values it yields. Control goes
   * straight past a region that has no block.
   */
  public static int run(Op op, Region region, Guard when, List<Value> results, Edges edges) {
    if (region.isEmpty()) {
      edges.leave(op, when);
      return 0;
    }
    edges.enter(op, region.entry(), when);
    int yielded = 0;
    for (Op exit : region.exits()) {
      List<Use> values = data(exit);
      edges.leave(exit, Guard.ALWAYS).carry(values, results);
      yielded = values.size();
    }
    return yielded;
  }

  /** Returns the operands that are not control edges. */
  public static List<Use> data(Op op) {
    List<Use> data = new ArrayList<>(op.inputs());
    data.removeIf(use -> use.value().type().isControl());
    return data;
  }

  /** Returns the elements from {@code start} on, which are none if the list is shorter. */
  public static <T> List<T> drop(List<T> list, int start) {
    return list.subList(Math.min(start, list.size()), list.size());
  }

  /** Declares the flow of an op whose operand 0 selects which of its regions runs. */
  public static void selectedRegion(Op op, Edges edges) {
    int count = op.regions().size();
    for (int i = 0; i < count; i++) {
      run(op, op.region(i), Guard.selects(op.operand(0), i, count), op.results(), edges);
    }
  }

  private static <T> List<T> take(List<T> list, int count) {
    return list.subList(0, Math.min(count, list.size()));
  }

  /** Declares that the op runs region 0 if operand 0 is true, and region 1 if it is false. */
  public static void ifThenElse(Op op, Edges edges) {
    run(op, op.region(0), Guard.isTrue(op.operand(0)), op.results(), edges);
    run(op, op.region(1), Guard.isFalse(op.operand(0)), op.results(), edges);
  }
}
