package dev.settle.properties.generators;

import dev.settle.graph.Builder;
import dev.settle.graph.Type;
import dev.settle.graph.Value;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** Makes TensorFlow ops that have no flow of their own, and plain ops that Settle does not know. */
final class TensorOps {
  static final List<Type> TYPES =
      List.of(Builder.TENSOR, Builder.TENSOR, Sources.INTEGER, Sources.HANDLE);

  static final List<OpMaker> OPS =
      List.of(
          scope -> unknown(scope, scope.types(3), scope.types(2)),
          scope -> Sources.add(scope, scope.oneOf(TYPES)),
          TensorOps::identity,
          TensorOps::binary,
          TensorOps::compare,
          TensorOps::useVariable,
          scope ->
              scope.oneOf(List.<OpMaker>of(TensorOps::identity, TensorOps::wide)).addTo(scope));

  /** More inputs and outputs than this make the solver gather them in a node of its own. */
  private static final int WIDE = 9;

  private TensorOps() {}

  static List<Type> types(Scope scope, int most) {
    return Stream.generate(() -> scope.oneOf(TYPES)).limit(scope.choose(most + 1)).toList();
  }

  private static void unknown(Scope scope, List<Type> operands, List<Type> results) {
    scope.op("test.op", scope.values(operands)).build(results);
  }

  private static void identity(Scope scope) {
    Type type = scope.oneOf(TYPES);
    scope.op("tf.Identity", scope.value(type)).build(type);
  }

  private static void wide(Scope scope) {
    List<Type> types = Collections.nCopies(WIDE, scope.oneOf(TYPES));
    scope.op("tf.IdentityN", scope.values(types)).build(types);
  }

  private static void binary(Scope scope) {
    Type type = scope.oneOf(List.of(Builder.TENSOR, Sources.INTEGER));
    String name = scope.oneOf(List.of("tf.AddV2", "tf.Mul", "tf.Sub"));
    scope.op(name, scope.value(type), scope.value(type)).build(type);
  }

  private static void compare(Scope scope) {
    String name = scope.oneOf(List.of("tf.Less", "tf.GreaterEqual"));
    scope
        .op(name, scope.value(Sources.INTEGER), scope.value(Sources.INTEGER))
        .build(Sources.PREDICATE);
  }

  private static void useVariable(Scope scope) {
    Value handle = scope.value(Sources.HANDLE);
    if (scope.oneIn(2)) {
      scope.op("tf.AssignVariableOp", handle, scope.value(Builder.TENSOR)).build();
    } else {
      scope.op("tf.ReadVariableOp", handle).build(Builder.TENSOR);
    }
  }
}
