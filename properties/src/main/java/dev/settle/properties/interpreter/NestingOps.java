package dev.settle.properties.interpreter;

import dev.settle.graph.Attribute;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.Region;
import dev.settle.properties.reference.UnknownFlow;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The ops that run regions or callees: those of {@code scf} and {@code func}, and unknown ones. */
final class NestingOps {
  private final Execution run;
  private final Random random;

  /** The functions that a constant has named, by the number that their value holds. */
  private final Map<Long, Func> addresses = new HashMap<>();

  NestingOps(Execution run, Random random) {
    this.run = run;
    this.random = random;
  }

  /** Runs an op that has regions or names a function. Any other gives nothing. */
  Optional<Exit> evaluate(Op op, List<Long> operands) {
    return Optional.ofNullable(
        switch (op.name()) {
          case "func.constant" -> addressOf(named(op, "value"));
          case "func.call" -> run.call(op, named(op, "callee"), operands);
          case "func.call_indirect" -> callIndirectly(op, operands);
          case "scf.execute_region" -> run.enter(op.region(0), List.of());
          case "scf.if" -> run.enter(op.region(operands.get(0) != 0 ? 0 : 1), List.of());
          case "scf.index_switch" -> indexSwitch(op, operands.get(0));
          case "scf.for" -> {
            Execution.stopUnless(operands.get(2) >= 0);
            yield forLoop(op, operands, arguments -> run.enter(op.region(0), arguments));
          }
          case "tf.For" ->
              forLoop(op, operands, arguments -> run.call(op, named(op, "body"), arguments));
          case "scf.while" -> whileLoop(op, operands);
          default -> {
            boolean nestsCode = !op.regions().isEmpty() || !op.attributes().symbols().isEmpty();
            yield nestsCode && !UnknownFlow.hasFlow(op)
                ? new Exit(Optional.empty(), runUnknown(op))
                : null;
          }
        });
  }

  /** Runs an unknown op's regions and callees in any order, and returns all that went into it. */
  ValuePool runUnknown(Op op) {
    ValuePool pool = run.poolOfOperands(op);
    List<Supplier<Exit>> ways = new ArrayList<>();
    for (Region region : op.regions()) {
      if (!region.isEmpty() && region.entry().last().isPresent()) {
        ways.add(() -> run.enter(region, pool.draw(region.entry().arguments())));
      }
    }
    UnknownFlow.possibleCallees(op).stream()
        .flatMap(callee -> Func.of(callee).stream())
        .forEach(callee -> ways.add(() -> run.call(op, callee, pool.draw(callee.arguments()))));
    while (!ways.isEmpty() && random.nextInt(3) != 0) {
      pool.addAll(ways.get(random.nextInt(ways.size())).get().pool());
    }
    return pool;
  }

  static Func named(Op op, String attribute) {
    return op.attributes()
        .get(attribute, Attribute.Symbol.class)
        .flatMap(symbol -> Func.resolve(op, symbol))
        .orElseThrow(() -> new IllegalArgumentException(op + " names no function in " + attribute));
  }

  private Exit addressOf(Func function) {
    long address = function.op().id();
    addresses.put(address, function);
    return run.yielding(List.of(address));
  }

  /** A function value that no constant made has come from outside the graph. */
  private Exit callIndirectly(Op op, List<Long> operands) {
    Func callee = addresses.get(operands.get(0));
    if (callee == null || !callee.type().equals(op.operand(0).type())) {
      return run.callUnseen(op);
    }
    return run.call(op, callee, drop(operands, 1));
  }

  private Exit indexSwitch(Op op, long selector) {
    Attribute.IntArray cases = op.attributes().get("cases", Attribute.IntArray.class).orElseThrow();
    return run.enter(op.region(1 + cases.values().indexOf(selector)), List.of());
  }

  /** The operands are the start, the limit, the step and the state. */
  private Exit forLoop(Op op, List<Long> operands, Function<List<Long>, Exit> body) {
    long limit = operands.get(1);
    long step = operands.get(2);
    Execution.stopUnless(step != 0);
    List<Long> state = drop(operands, 3);
    long counter = operands.get(0);
    while (isBefore(counter, limit, step)) {
      Exit exit = body.apply(Stream.concat(Stream.of(counter), state.stream()).toList());
      if (exit.yielded().isEmpty() && random.nextBoolean()) {
        return exit;
      }
      state = exit.valuesFor(op.results());
      long next = IntegerOps.wrap(counter + step, op.operand(0).type().element());
      Execution.stopUnless(isBefore(counter, next, step));
      run.spendFuel();
      counter = next;
    }
    return run.yielding(state);
  }

  private static boolean isBefore(long a, long b, long step) {
    return step > 0 ? a < b : a > b;
  }

  private Exit whileLoop(Op op, List<Long> operands) {
    List<Long> state = operands;
    while (true) {
      Exit test = run.enter(op.region(0), state);
      if (test.yielded().isEmpty()) {
        return test;
      }
      List<Long> tested = test.yielded().orElseThrow();
      if (tested.get(0) == 0) {
        return run.yielding(drop(tested, 1));
      }
      state = run.enter(op.region(1), drop(tested, 1)).valuesFor(op.region(0).entry().arguments());
    }
  }

  private static List<Long> drop(List<Long> numbers, int count) {
    return numbers.subList(count, numbers.size());
  }
}
