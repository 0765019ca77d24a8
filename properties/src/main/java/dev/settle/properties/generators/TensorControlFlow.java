package dev.settle.properties.generators;

import dev.settle.graph.Attribute;
import dev.settle.graph.OpBuilder;
import dev.settle.graph.Type;
import dev.settle.graph.Types;
import dev.settle.graph.dialect.tensorflow.TfDeviceDialect;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Makes TensorFlow's calls, its functional and region control flow, and its device regions. */
final class TensorControlFlow {
  static final List<OpMaker> OPS =
      List.of(
          TensorControlFlow::launch,
          TensorControlFlow::call,
          TensorControlFlow::functionalIf,
          TensorControlFlow::functionalCase,
          TensorControlFlow::functionalWhile,
          TensorControlFlow::functionalFor,
          scope -> regions(scope, "tf.IfRegion", Sources.PREDICATE),
          scope -> regions(scope, "tf.CaseRegion", Sources.INTEGER),
          TensorControlFlow::whileRegion,
          TensorControlFlow::replicate,
          ExecutorGraphs::add,
          ExecutorGraphs::add,
          ExecutorGraphs::add);

  private static final String YIELD = "tf.Yield";
  private static final String RETURN = "tf_device.return";

  private TensorControlFlow() {}

  private static void launch(Scope scope) {
    List<Type> results = TensorOps.types(scope, 2);
    scope
        .builder()
        .op(TfDeviceDialect.LAUNCH)
        .on(scope.device())
        .region(scope.body(RETURN, results))
        .build(results);
  }

  private static void call(Scope scope) {
    List<Type> types = TensorOps.types(scope, 2);
    scope
        .op("tf.PartitionedCall", scope.values(types))
        .with("f", scope.callee(types, types))
        .build(types);
  }

  private static void functionalIf(Scope scope) {
    List<Type> types = TensorOps.types(scope, 2);
    start(scope, "tf.If", ControlFlow.prepend(Sources.PREDICATE, types))
        .with("then_branch", scope.callee(types, types))
        .with("else_branch", scope.callee(types, types))
        .build(types);
  }

  private static void functionalCase(Scope scope) {
    List<Type> types = TensorOps.types(scope, 2);
    start(scope, "tf.Case", ControlFlow.prepend(Sources.INTEGER, types))
        .with(
            "branches",
            Attribute.array(List.of(scope.callee(types, types), scope.callee(types, types))))
        .build(types);
  }

  private static void functionalWhile(Scope scope) {
    List<Type> state = TensorOps.types(scope, 2);
    start(scope, "tf.While", state)
        .with("cond", scope.callee(state, List.of(Sources.PREDICATE)))
        .with("body", scope.callee(state, state))
        .build(state);
  }

  private static void functionalFor(Scope scope) {
    List<Type> state = TensorOps.types(scope, 2);
    List<Type> operands = new ArrayList<>(Collections.nCopies(3, Sources.INTEGER));
    operands.addAll(state);
    scope
        .op("tf.For", scope.values(operands))
        .with("body", scope.callee(ControlFlow.prepend(Sources.INTEGER, state), state))
        .build(state);
  }

  private static void regions(Scope scope, String name, Type selector) {
    List<Type> results = TensorOps.types(scope, 2);
    start(scope, name, List.of(selector))
        .region(scope.body(YIELD, results))
        .region(scope.body(YIELD, results))
        .build(results);
  }

  private static void whileRegion(Scope scope) {
    List<Type> state = TensorOps.types(scope, 2);
    List<Type> forwarded = scope.oneIn(2) ? state : List.of();
    start(scope, "tf.WhileRegion", state)
        .region(state, scope.body(YIELD, ControlFlow.prepend(Sources.PREDICATE, forwarded)))
        .region(state, scope.body(YIELD, state))
        .build(state);
  }

  private static void replicate(Scope scope) {
    Type type = scope.oneOf(TensorOps.TYPES);
    scope
        .op("tf_device.replicate", scope.values(List.of(type, type)))
        .with("n", Attribute.of(2, Types.I32))
        .with("operandSegmentSizes", Branches.sizes(2, 0))
        .region(List.of(type), scope.body(RETURN, List.of(type)))
        .build(type, type);
  }

  private static OpBuilder start(Scope scope, String name, List<Type> operands) {
    return scope.op(name, scope.values(operands)).with("is_stateless", Attribute.of(false));
  }
}
