package dev.settle.properties.generators;

import dev.settle.graph.Attribute;
import dev.settle.graph.ShapedType;
import dev.settle.graph.Type;
import dev.settle.graph.Types;
import dev.settle.graph.Value;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.collections.api.factory.primitive.LongLists;

/** Makes ops on memrefs, on views of them, and on TensorFlow's variables. */
final class MemoryOps {
  private static final int SIZE = 4;
  private static final Type ARRAY = new Type.Named("memref<4xi32>");

  /** A store overwrites all of it, so an analysis may forget earlier ones. */
  private static final Type SCALAR = new Type.Named("memref<i32>");

  private static final List<Type> MEMREFS = List.of(SCALAR, ARRAY);
  static final List<Type> TYPES = List.of(SCALAR, ARRAY, Sources.HANDLE);

  static final List<OpMaker> OPS =
      List.of(
          scope -> store(scope, memref(scope)),
          scope -> load(scope, memref(scope)),
          scope -> store(scope, scope.value(SCALAR)),
          scope -> load(scope, scope.value(SCALAR)),
          scope -> Sources.add(scope, scope.oneOf(TYPES)),
          MemoryOps::assign,
          scope ->
              scope.op("tf.ReadVariableOp", scope.value(Sources.HANDLE)).build(Sources.INTEGER),
          MemoryOps::throughSubview,
          scope ->
              scope
                  .oneOf(List.<OpMaker>of(MemoryOps::alias, MemoryOps::copy, MemoryOps::free))
                  .addTo(scope));

  private MemoryOps() {}

  static boolean canAllocate(Type type) {
    return ShapedType.of(type, ShapedType.Kind.MEMREF).filter(ShapedType::isStatic).isPresent();
  }

  static Value allocate(Scope scope, Type type) {
    return scope
        .builder()
        .op(scope.oneIn(4) ? "memref.alloca" : "memref.alloc")
        .with("operandSegmentSizes", Branches.sizes(0, 0))
        .value(type);
  }

  private static Value memref(Scope scope) {
    return scope.value(scope.oneOf(MEMREFS));
  }

  /** Returns a memref and the indices of one of its elements. */
  private static List<Value> element(Scope scope, Value memref) {
    List<Value> operands = new ArrayList<>(List.of(memref));
    for (long size : ShapedType.of(memref.type()).orElseThrow().sizes().toArray()) {
      operands.add(scope.builder().constant(scope.choose((int) size), Types.INDEX));
    }
    return operands;
  }

  private static void store(Scope scope, Value memref) {
    Value stored = scope.value(Types.I32);
    scope.op("memref.store", ControlFlow.prepend(stored, element(scope, memref))).build();
  }

  private static void load(Scope scope, Value memref) {
    scope.op("memref.load", element(scope, memref)).build(Types.I32);
  }

  private static void assign(Scope scope) {
    scope
        .op("tf.AssignVariableOp", scope.value(Sources.HANDLE), scope.value(Sources.INTEGER))
        .build();
  }

  private static void throughSubview(Scope scope) {
    int size = 1 + scope.choose(2);
    int offset = 1 + scope.choose(SIZE - size);
    Type type = new Type.Named("memref<%dxi32, strided<[1], offset: %d>>".formatted(size, offset));
    Value view =
        scope
            .op("memref.subview", scope.value(ARRAY))
            .with("operandSegmentSizes", Branches.sizes(1, 0, 0, 0))
            .with("static_offsets", list(offset))
            .with("static_sizes", list(size))
            .with("static_strides", list(1))
            .value(type);
    if (scope.oneIn(3)) {
      load(scope, view);
    } else {
      store(scope, view);
    }
  }

  private static Attribute list(long number) {
    return new Attribute.IntArray(Types.I64, LongLists.immutable.of(number));
  }

  private static void alias(Scope scope) {
    Type type = scope.oneOf(TYPES);
    if (type.equals(Sources.HANDLE)) {
      scope.op("tf.Identity", scope.value(type)).build(type);
    } else if (scope.oneIn(2)) {
      scope.op("memref.cast", scope.value(type)).build(type);
    } else {
      scope.op("arith.select", scope.values(List.of(Types.I1, type, type))).build(type);
    }
  }

  private static void copy(Scope scope) {
    Type type = scope.oneOf(MEMREFS);
    scope.op("memref.copy", scope.value(type), scope.value(type)).build();
  }

  private static void free(Scope scope) {
    scope.op("memref.dealloc", memref(scope)).build();
  }
}
