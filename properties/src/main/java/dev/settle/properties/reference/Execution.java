package dev.settle.properties.reference;

import dev.settle.graph.Attribute;
import dev.settle.graph.Block;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.Region;
import dev.settle.graph.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** One run of the interpreter. Its fuel also bounds how deep it recurses. */
public final class Execution {
  private static final int FUEL = 400;

  /** Ends a run that has no more fuel, or whose behaviour is undefined from here on. */
  static final class Stop extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Stop() {
      super(null, null, false, false);
    }
  }

  private final Map<String, BiFunction<Op, List<Long>, List<Long>>> meanings;
  private final Random random;
  private final BiConsumer<Value, Long> observer;
  private Map<Value, Long> frame = new HashMap<>();
  private int fuel = FUEL;

  /** Prepares a run in which {@code meanings} gives the results of further ops, by name. */
  public Execution(
      Map<String, BiFunction<Op, List<Long>, List<Long>>> meanings,
      Random random,
      BiConsumer<Value, Long> observer) {
    this.meanings = meanings;
    this.random = random;
    this.observer = observer;
  }

  /** Calls a function on random arguments. */
  public void start(Func function) {
    try {
      call(function, anyValues(function.arguments().size()));
    } catch (Stop expected) {
      // All that was observed until then still counts.
    }
  }

  private List<Long> anyValues(int count) {
    return Stream.generate(
            () -> random.nextInt(3) == 0 ? random.nextLong() : random.nextInt(9) - 3L)
        .limit(count)
        .toList();
  }

  private List<Long> call(Func function, List<Long> arguments) {
    if (!function.hasBody()) {
      return anyValues(function.type().results().size());
    }
    Map<Value, Long> caller = frame;
    frame = new HashMap<>();
    List<Long> results = run(function.op().region(0), arguments);
    frame = caller;
    return results;
  }

  /** Runs a region, and returns the operands of the op that leaves it. */
  private List<Long> run(Region region, List<Long> arguments) {
    if (region.isEmpty()) {
      return List.of();
    }
    Op end = run(region.entry(), arguments);
    while (!end.successors().isEmpty()) {
      List<Long> operands = read(end);
      int way = way(end, operands);
      int start = end.is("cf.br") ? 0 : 1;
      for (Block skipped : end.successors().subList(0, way)) {
        start += skipped.arguments().size();
      }
      end = run(end.successors().get(way), drop(operands, start));
    }
    return read(end);
  }

  /** Runs a block up to its terminator, and returns that. */
  private Op run(Block block, List<Long> arguments) {
    define(block.arguments(), arguments);
    Op terminator = block.last().orElseThrow();
    for (Op op : block) {
      if (--fuel < 0) {
        throw new Stop();
      }
      if (op != terminator) {
        define(op.results(), evaluate(op, read(op)));
      }
    }
    return terminator;
  }

  private static int way(Op branch, List<Long> operands) {
    return switch (branch.name()) {
      case "cf.br" -> 0;
      case "cf.cond_br" -> operands.get(0) != 0 ? 0 : 1;
      case "cf.switch" ->
          1
              + branch
                  .attributes()
                  .get("case_values", Attribute.Dense.class)
                  .map(cases -> cases.integers().indexOf(operands.get(0)))
                  .orElse(-1);
      default -> throw unknown(branch);
    };
  }

  private List<Long> evaluate(Op op, List<Long> operands) {
    BiFunction<Op, List<Long>, List<Long>> meaning = meanings.get(op.name());
    if (meaning != null) {
      return meaning.apply(op, operands);
    }
    return switch (op.name()) {
      case "func.call" ->
          call(
              op.attributes()
                  .get("callee", Attribute.Symbol.class)
                  .flatMap(callee -> Func.resolve(op, callee))
                  .orElseThrow(),
              operands);
      case "scf.execute_region" -> run(op.region(0), List.of());
      case "scf.if" -> run(op.region(operands.get(0) != 0 ? 0 : 1), List.of());
      case "scf.index_switch" -> {
        Attribute.IntArray cases =
            op.attributes().get("cases", Attribute.IntArray.class).orElseThrow();
        yield run(op.region(1 + cases.values().indexOf(operands.get(0))), List.of());
      }
      case "scf.for" -> forLoop(op, operands);
      case "scf.while" -> whileLoop(op, operands);
      default -> IntegerOps.evaluate(op, operands).orElseThrow(() -> unknown(op));
    };
  }

  private List<Long> forLoop(Op op, List<Long> operands) {
    long step = operands.get(2);
    if (step <= 0) {
      throw new Stop();
    }
    List<Long> state = drop(operands, 3);
    for (long counter = operands.get(0); counter < operands.get(1); counter += step) {
      state = run(op.region(0), Stream.concat(Stream.of(counter), state.stream()).toList());
      if (IntegerOps.wrap(counter + step, op.operand(0).type()) < counter) {
        throw new Stop();
      }
    }
    return state;
  }

  private List<Long> whileLoop(Op op, List<Long> operands) {
    List<Long> tested = run(op.region(0), operands);
    while (tested.get(0) != 0) {
      tested = run(op.region(0), run(op.region(1), drop(tested, 1)));
    }
    return drop(tested, 1);
  }

  private void define(List<Value> values, List<Long> numbers) {
    for (int i = 0; i < values.size(); i++) {
      long number = IntegerOps.wrap(numbers.get(i), values.get(i).type());
      frame.put(values.get(i), number);
      observer.accept(values.get(i), number);
    }
  }

  private List<Long> read(Op op) {
    return op.operands().stream().map(frame::get).toList();
  }

  private static List<Long> drop(List<Long> numbers, int count) {
    return numbers.subList(count, numbers.size());
  }

  private static IllegalArgumentException unknown(Op op) {
    return new IllegalArgumentException(
        "the interpreter does not know "
            + op.name()
            + ": add it with Interpreter.with, or leave it out of runnablePrograms()");
  }
}
