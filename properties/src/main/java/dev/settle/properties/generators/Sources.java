package dev.settle.properties.generators;

import dev.settle.graph.Attribute;
import dev.settle.graph.Builder;
import dev.settle.graph.Type;
import dev.settle.graph.Types;
import dev.settle.graph.Value;
import java.util.List;

/** Ops that make a value from nothing. */
final class Sources {
  static final Type PREDICATE = Type.tensor(Types.I1);
  static final Type INTEGER = Type.tensor(Types.I32);
  static final Type HANDLE = Type.tensor(new Type.Named("!tf_type.resource"));

  private static final List<Long> SMALL = List.of(0L, 1L, 2L, -1L, 3L, 5L, 7L, 10L, -3L, 100L);

  private Sources() {}

  static Value add(Scope scope, Type type) {
    if (type instanceof Type.Int || type.equals(Types.INDEX)) {
      return scope.builder().constant(integer(scope, type), type);
    }
    if (type instanceof Type.Signature signature) {
      Attribute function = Functions.ofType(scope, signature);
      return scope.builder().op("func.constant").with("value", function).value(type);
    }
    if (MemoryOps.canAllocate(type)) {
      return MemoryOps.allocate(scope, type);
    }
    if (type.equals(HANDLE)) {
      Attribute name = Attribute.of(scope.oneOf(List.of("v", "w", "x")));
      return scope
          .op("tf.VarHandleOp")
          .with("container", Attribute.of(""))
          .with("shared_name", name)
          .value(type);
    }
    List<String> literals = literals(type);
    return literals.isEmpty()
        ? scope.op("test.source").value(type)
        : scope
            .op("tf.Const")
            .with("value", new Attribute.Dense(scope.oneOf(literals), type))
            .value(type);
  }

  /** Returns a small number or, less often, one at which arithmetic wraps around. */
  private static long integer(Scope scope, Type type) {
    int bits = type instanceof Type.Int integer ? Math.min(integer.width(), Long.SIZE) : Long.SIZE;
    long least = -1L << (bits - 1);
    long number =
        scope.oneOf(
            scope.oneIn(5) ? List.of(~least, least, ~least - 1, least + 1, least / 2) : SMALL);
    return number << (Long.SIZE - bits) >> (Long.SIZE - bits);
  }

  private static List<String> literals(Type type) {
    if (type.equals(PREDICATE)) {
      return List.of("false", "true");
    }
    if (type.equals(INTEGER)) {
      return List.of("0", "1", "2", "-1");
    }
    return type.equals(Builder.TENSOR) ? List.of("0.000000e+00", "1.500000e+00") : List.of();
  }
}
