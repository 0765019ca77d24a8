package dev.settle.properties.generators;

import dev.settle.graph.Attribute;
import dev.settle.graph.Op;
import dev.settle.graph.OpBuilder;
import dev.settle.graph.Type;
import dev.settle.graph.Types;
import dev.settle.graph.Value;
import dev.settle.graph.dialect.tensorflow.TfExecutorDialect;
import java.util.ArrayList;
import java.util.List;

/** Makes a {@code tf_executor.graph} of islands, {@code Switch}es, {@code Merge}s and frames. */
final class ExecutorGraphs {
  static final String GRAPH = "tf_executor.graph";

  private static final Type CONTROL = TfExecutorDialect.CONTROL;

  /** The type of the values that the graph routes. */
  private final Type data;

  private ExecutorGraphs(Type data) {
    this.data = data;
  }

  static void add(Scope scope) {
    Type data = scope.oneOf(TensorOps.TYPES);
    // Only executor ops may stand in the graph, so a value of each type must exist before it.
    scope.values(List.of(data, Sources.PREDICATE, Sources.INTEGER));
    ExecutorGraphs maker = new ExecutorGraphs(data);
    scope
        .builder()
        .op(GRAPH)
        .region(
            body -> {
              Scope inside = scope.inside(body).fill(1, 5, maker::addNode);
              body.op("tf_executor.fetch", withControl(inside, List.of(inside.value(data))))
                  .build();
            })
        .build(data);
  }

  private void addNode(Scope scope) {
    List<OpMaker> nodes =
        List.of(
            this::island,
            this::island,
            this::twoWays,
            this::manyWays,
            this::merge,
            this::conditional,
            this::frame);
    scope.oneOf(nodes).addTo(scope);
  }

  private void island(Scope scope) {
    List<Type> results = List.of(scope.oneOf(List.of(data, data, Sources.PREDICATE)));
    scope
        .builder()
        .op("tf_executor.island", withControl(scope, List.of()))
        .region(scope.body("tf_executor.yield", results))
        .build(results.get(0), CONTROL);
  }

  private Op twoWays(Scope scope) {
    return twoWays(scope, scope.value(data), scope.value(Sources.PREDICATE));
  }

  private Op twoWays(Scope scope, Value input, Value predicate) {
    return node(scope, "Switch", input, predicate).build(data, data, CONTROL);
  }

  private void manyWays(Scope scope) {
    node(scope, "_SwitchN", scope.value(data), scope.value(Sources.INTEGER))
        .with("num_outs", Attribute.of(2, Types.I64))
        .build(data, data, CONTROL);
  }

  private void merge(Scope scope) {
    merge(scope, scope.value(data), scope.value(data));
  }

  private Value merge(Scope scope, Value first, Value second) {
    return node(scope, "Merge", first, second).build(data, Sources.INTEGER, CONTROL).result(0);
  }

  private void conditional(Scope scope) {
    Op split = twoWays(scope);
    scope.fill(0, 2, this::addNode);
    merge(scope, split.result(0), scope.value(data));
  }

  /** A TensorFlow 1 loop. */
  private void frame(Scope scope) {
    Op enter =
        node(scope, "Enter", scope.value(data))
            .with("frame_name", Attribute.of("loop"))
            .with("is_constant", Attribute.of(false))
            .with("parallel_iterations", Attribute.of(10, Types.I64))
            .build(data, CONTROL);
    Op source =
        scope.op("tf_executor.NextIteration.Source").build(data, TfExecutorDialect.TOKEN, CONTROL);
    Value state = merge(scope, enter.result(0), source.result(0));
    Op goesOn =
        node(scope, "LoopCond", scope.value(Sources.PREDICATE)).build(Sources.PREDICATE, CONTROL);
    Op split = twoWays(scope, state, goesOn.result(0));
    scope.fill(0, 2, this::addNode);
    node(scope, "NextIteration.Sink", source.result(1), scope.value(data)).build();
    node(scope, "Exit", split.result(0)).build(data, CONTROL);
  }

  private static OpBuilder node(Scope scope, String kind, Value... operands) {
    return scope.op("tf_executor." + kind, withControl(scope, List.of(operands)));
  }

  private static List<Value> withControl(Scope scope, List<Value> operands) {
    List<Value> all = new ArrayList<>(operands);
    if (scope.oneIn(4)) {
      scope.existing(CONTROL).ifPresent(all::add);
    }
    return all;
  }
}
