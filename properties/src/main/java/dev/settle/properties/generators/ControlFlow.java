package dev.settle.properties.generators;

import dev.settle.graph.Attribute;
import dev.settle.graph.OpBuilder;
import dev.settle.graph.Type;
import dev.settle.graph.Types;
import dev.settle.graph.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.eclipse.collections.api.factory.primitive.LongLists;

/** Makes the ops of {@code scf} and {@code func}. */
final class ControlFlow {
  static final List<OpMaker> OPS =
      List.of(
          Functions::call,
          ControlFlow::ifThenElse,
          ControlFlow::forLoop,
          ControlFlow::whileLoop,
          ControlFlow::countingLoop,
          ControlFlow::indexSwitch,
          ControlFlow::blocks,
          Functions::call,
          scope ->
              scope.oneOf(List.<OpMaker>of(Functions::call, Functions::uncalled)).addTo(scope));

  private static final String YIELD = "scf.yield";
  private static final String CONDITION = "scf.condition";

  private ControlFlow() {}

  private static void ifThenElse(Scope scope) {
    List<Type> results = scope.types(2);
    OpBuilder op =
        scope.op("scf.if", Arithmetic.condition(scope)).region(scope.body(YIELD, results));
    if (results.isEmpty() && !scope.oneIn(2)) {
      op.build().addRegion();
    } else {
      op.region(scope.body(YIELD, results)).build(results);
    }
  }

  private static void forLoop(Scope scope) {
    Type counter = scope.oneOf(List.of(Types.INDEX, Types.I32, Arithmetic.I8));
    List<Type> state = scope.types(2);
    List<Value> operands = new ArrayList<>();
    Value start = Arithmetic.operand(scope, counter);
    operands.add(start);
    operands.add(scope.oneIn(3) ? littleAbove(scope, start) : Arithmetic.operand(scope, counter));
    operands.add(
        scope.oneIn(5)
            ? scope.value(counter)
            : scope.builder().constant(1 + scope.choose(3), counter));
    operands.addAll(scope.values(state));
    scope
        .op("scf.for", operands)
        .region(prepend(counter, state), scope.body(YIELD, state))
        .build(state);
  }

  /** Returns a limit with which a loop makes a few turns, wherever it starts. */
  private static Value littleAbove(Scope scope, Value start) {
    Value distance = scope.builder().constant(1 + scope.choose(4), start.type());
    return scope.op("arith.addi", start, distance).value(start.type());
  }

  private static void whileLoop(Scope scope) {
    List<Type> state = scope.types(2);
    List<Type> results = scope.types(2);
    scope
        .op("scf.while", scope.values(state))
        .region(state, scope.body(CONDITION, prepend(Types.I1, results)))
        .region(results, scope.body(YIELD, state))
        .build(results);
  }

  /** A loop that tests and steps a counter, which chance alone seldom makes. */
  private static void countingLoop(Scope scope) {
    Type type = scope.oneOf(List.of(Types.I32, Arithmetic.I8));
    Value limit = Arithmetic.operand(scope, type);
    Value step = Arithmetic.operand(scope, type);
    scope
        .op("scf.while", Arithmetic.operand(scope, type))
        .region(
            List.of(type),
            before -> {
              Value goesOn = Arithmetic.compare(scope.inside(before), before.argument(0), limit);
              before.op(CONDITION, goesOn, before.argument(0)).build();
            })
        .region(
            List.of(type),
            after -> {
              scope.inside(after).fill();
              after.op(YIELD, after.op("arith.addi", after.argument(0), step).value(type)).build();
            })
        .build(type);
  }

  private static void indexSwitch(Scope scope) {
    List<Type> results = scope.types(2);
    long[] cases = LongStream.of(0, 2).limit(1 + scope.choose(2)).toArray();
    OpBuilder op =
        scope
            .op("scf.index_switch", scope.value(Types.INDEX))
            .with("cases", new Attribute.IntArray(Types.I64, LongLists.immutable.of(cases)));
    for (int i = 0; i <= cases.length; i++) {
      op.region(scope.body(YIELD, results));
    }
    op.build(results);
  }

  private static void blocks(Scope scope) {
    List<Type> results = scope.types(2);
    scope
        .op("scf.execute_region")
        .region(entry -> Branches.add(scope.inside(entry), YIELD, results))
        .build(results);
  }

  static <T> List<T> prepend(T first, List<T> rest) {
    return Stream.concat(Stream.of(first), rest.stream()).toList();
  }
}
