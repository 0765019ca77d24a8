package dev.settle.properties.generators;

import dev.settle.graph.Attribute;
import dev.settle.graph.Type;
import dev.settle.graph.Types;
import dev.settle.graph.Value;
import java.util.List;
import java.util.stream.Stream;

/** Makes the integer ops of {@code arith}. */
final class Arithmetic {
  /** A narrow type wraps around often. */
  static final Type I8 = new Type.Int(8);

  static final List<Type> TYPES = List.of(Types.I32, I8, I8, Types.INDEX, Types.I1);

  static final List<OpMaker> OPS =
      List.of(
          scope -> Sources.add(scope, scope.oneOf(TYPES)),
          scope -> binary(scope, "addi subi muli"),
          scope -> binary(scope, "addi subi andi ori xori minsi maxsi minui maxui"),
          scope ->
              binary(
                  scope, "divsi divui remsi remui ceildivsi ceildivui floordivsi shli shrsi shrui"),
          Arithmetic::compare,
          Arithmetic::select,
          Arithmetic::cast,
          Arithmetic::extended);

  private static final List<Type> BY_WIDTH = List.of(Types.I1, I8, Types.I32, Types.I64);
  private static final int PREDICATES = 10;

  private Arithmetic() {}

  /** Returns an {@code i1}, which is often a new comparison. */
  static Value condition(Scope scope) {
    return scope.oneIn(2) ? compare(scope) : scope.value(Types.I1);
  }

  static Value compare(Scope scope) {
    Value left = scope.value(scope.oneOf(TYPES));
    return compare(scope, left, operand(scope, left.type()));
  }

  static Value compare(Scope scope, Value left, Value right) {
    Attribute predicate = Attribute.of(scope.choose(PREDICATES), Types.I64);
    return scope.op("arith.cmpi", left, right).with("predicate", predicate).value(Types.I1);
  }

  /** Returns a visible value or a new constant. */
  static Value operand(Scope scope, Type type) {
    return scope.oneIn(2) ? Sources.add(scope, type) : scope.value(type);
  }

  static void threadId(Scope scope) {
    Value id =
        scope
            .builder()
            .op("gpu.thread_id")
            .with("dimension", new Attribute.Opaque("#gpu<dim x>"))
            .value(Types.INDEX);
    scope.op("arith.index_cast", id).build(scope.oneOf(List.of(Types.I32, I8, Types.I1)));
  }

  private static void binary(Scope scope, String kinds) {
    Type type = scope.oneOf(TYPES);
    scope.op(oneOf(scope, kinds), scope.value(type), operand(scope, type)).build(type);
  }

  private static void extended(Scope scope) {
    Type type = scope.oneOf(List.of(I8, Types.I32));
    String name = oneOf(scope, "addui_extended mulsi_extended mului_extended");
    scope
        .op(name, scope.value(type), operand(scope, type))
        .build(type, name.equals("arith.addui_extended") ? Types.I1 : type);
  }

  private static void select(Scope scope) {
    Type type = scope.oneOf(TYPES);
    scope.op("arith.select", condition(scope), scope.value(type), operand(scope, type)).build(type);
  }

  private static void cast(Scope scope) {
    Type from = scope.oneOf(TYPES);
    Type to =
        scope.oneOf(
            Stream.concat(BY_WIDTH.stream(), Stream.of(Types.INDEX))
                .filter(type -> !type.equals(from))
                .toList());
    String kinds = "index_cast index_castui";
    if (BY_WIDTH.contains(from) && BY_WIDTH.contains(to)) {
      kinds = BY_WIDTH.indexOf(from) < BY_WIDTH.indexOf(to) ? "extsi extui" : "trunci";
    }
    scope.op(oneOf(scope, kinds), scope.value(from)).build(to);
  }

  private static String oneOf(Scope scope, String kinds) {
    return "arith." + scope.oneOf(List.of(kinds.split(" ", -1)));
  }
}
