package dev.settle.properties.reference;

import dev.settle.graph.Attribute;
import dev.settle.graph.Block;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.Region;
import dev.settle.graph.Type;
import dev.settle.graph.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** One run of the interpreter. Limits on fuel and on calls bound how deep it recurses. */
public final class Execution {
  private static final int FUEL = 400;
  private static final int DEEPEST_CALL = 32;
  private static final Set<String> EXITS = Set.of("func.return", "scf.yield", "scf.condition");

  /** Ends a run that has reached a limit, or whose behaviour is undefined from here on. */
  static final class Stop extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Stop() {
      super(null, null, false, false);
    }
  }

  /**
   * How a region was left.
   *
   * @param yielded the terminator's operands, unless it is unknown
   * @param pool all that went into the terminator
   */
  private record Exit(Optional<List<Long>> yielded, ValuePool pool) {
    List<Long> valuesFor(List<Value> receivers) {
      return yielded.orElseGet(() -> pool.draw(receivers));
    }
  }

  private final Map<String, BiFunction<Op, List<Long>, List<Long>>> meanings;
  private final Random random;
  private final BiConsumer<Value, Long> observer;
  private Map<Value, Long> frame = new HashMap<>();
  private int fuel = FUEL;
  private int callDepth;

  /** The functions that a constant has named, by the number that their value holds. */
  private final Map<Long, Func> addresses = new HashMap<>();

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
      call(function, newPool().draw(function.arguments()));
    } catch (Stop expected) {
      // All that was observed until then still counts.
    }
  }

  private ValuePool newPool() {
    return new ValuePool(random);
  }

  /** Returns the exit of code that is not in the graph, from which any numbers may come. */
  private Exit unseen() {
    return new Exit(Optional.empty(), newPool());
  }

  private Exit call(Func function, List<Long> arguments) {
    if (!function.hasBody()) {
      return unseen();
    }
    if (++callDepth > DEEPEST_CALL) {
      throw new Stop();
    }
    Map<Value, Long> caller = frame;
    frame = new HashMap<>();
    Exit exit = run(function.op().region(0), arguments);
    frame = caller;
    callDepth--;
    return exit;
  }

  private Exit run(Region region, List<Long> arguments) {
    if (region.isEmpty()) {
      return new Exit(Optional.of(List.of()), newPool());
    }
    Op end = run(region.entry(), arguments);
    while (!EXITS.contains(end.name())) {
      if (UnknownFlow.hasFlow(end)) {
        end = branch(end);
        continue;
      }
      ValuePool pool = runUnknown(end, possibleCallees(end));
      int way = random.nextInt(end.successors().size() + 1);
      if (way == end.successors().size()) {
        return new Exit(Optional.empty(), pool);
      }
      define(end.results(), pool.draw(end.results()));
      Block successor = end.successors().get(way);
      end = run(successor, pool.draw(successor.arguments()));
    }
    return new Exit(Optional.of(read(end)), poolOfOperands(end));
  }

  /** Follows a branch of {@code cf}, and returns the next terminator. */
  private Op branch(Op branch) {
    List<Long> operands = read(branch);
    int way = way(branch, operands);
    int start = branch.is("cf.br") ? 0 : 1;
    for (Block skipped : branch.successors().subList(0, way)) {
      start += skipped.arguments().size();
    }
    return run(branch.successors().get(way), drop(operands, start));
  }

  /** Runs an unknown op's regions and callees in any order, and returns all that went into it. */
  private ValuePool runUnknown(Op op, List<Func> callees) {
    ValuePool pool = poolOfOperands(op);
    List<Supplier<Exit>> ways = new ArrayList<>();
    for (Region region : op.regions()) {
      if (!region.isEmpty() && region.entry().last().isPresent()) {
        ways.add(() -> run(region, pool.draw(region.entry().arguments())));
      }
    }
    callees.forEach(callee -> ways.add(() -> call(callee, pool.draw(callee.arguments()))));
    while (!ways.isEmpty() && random.nextInt(3) != 0) {
      pool.addAll(ways.get(random.nextInt(ways.size())).get().pool());
    }
    return pool;
  }

  private static List<Func> possibleCallees(Op op) {
    return UnknownFlow.possibleCallees(op).stream().flatMap(one -> Func.of(one).stream()).toList();
  }

  private ValuePool poolOfOperands(Op op) {
    ValuePool pool = newPool();
    pool.add(op.operands(), read(op));
    return pool;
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
    if (op.is("func.constant")) {
      Func function = named(op, "value");
      addresses.put((long) function.op().id(), function);
      return List.of((long) function.op().id());
    }
    return runNested(op, operands)
        .map(exit -> exit.valuesFor(op.results()))
        .or(() -> IntegerOps.evaluate(op, operands))
        .orElseThrow(() -> unknown(op));
  }

  /** Runs an op that has regions or callees. Any other gives nothing. */
  private Optional<Exit> runNested(Op op, List<Long> operands) {
    return switch (op.name()) {
      case "func.call" -> Optional.of(call(named(op, "callee"), operands));
      case "func.call_indirect" -> Optional.of(callIndirectly(op, operands));
      case "scf.execute_region" -> Optional.of(run(op.region(0), List.of()));
      case "scf.if" -> Optional.of(run(op.region(operands.get(0) != 0 ? 0 : 1), List.of()));
      case "scf.index_switch" -> {
        Attribute.IntArray cases =
            op.attributes().get("cases", Attribute.IntArray.class).orElseThrow();
        yield Optional.of(run(op.region(1 + cases.values().indexOf(operands.get(0))), List.of()));
      }
      case "scf.for" -> {
        if (operands.get(2) < 0) {
          throw new Stop();
        }
        yield Optional.of(forLoop(op, operands, arguments -> run(op.region(0), arguments)));
      }
      case "tf.For" ->
          Optional.of(forLoop(op, operands, arguments -> call(named(op, "body"), arguments)));
      case "scf.while" -> Optional.of(whileLoop(op, operands));
      default -> {
        List<Func> callees = possibleCallees(op);
        boolean nestsCode = !op.regions().isEmpty() || !op.attributes().symbols().isEmpty();
        yield nestsCode && !UnknownFlow.hasFlow(op)
            ? Optional.of(new Exit(Optional.empty(), runUnknown(op, callees)))
            : Optional.empty();
      }
    };
  }

  private static Func named(Op op, String attribute) {
    return op.attributes()
        .get(attribute, Attribute.Symbol.class)
        .flatMap(symbol -> Func.resolve(op, symbol))
        .orElseThrow();
  }

  /** A function value that no constant made has come from outside the graph. */
  private Exit callIndirectly(Op op, List<Long> operands) {
    Func callee = addresses.get(operands.get(0));
    if (callee == null || !callee.type().equals(op.operand(0).type())) {
      return unseen();
    }
    return call(callee, drop(operands, 1));
  }

  /** The operands are the start, the limit, the step and the state. */
  private Exit forLoop(Op op, List<Long> operands, Function<List<Long>, Exit> body) {
    long limit = operands.get(1);
    long step = operands.get(2);
    if (step == 0) {
      throw new Stop();
    }
    List<Long> state = drop(operands, 3);
    long counter = operands.get(0);
    while (isBefore(counter, limit, step)) {
      Exit exit = body.apply(Stream.concat(Stream.of(counter), state.stream()).toList());
      if (exit.yielded().isEmpty() && random.nextBoolean()) {
        return exit;
      }
      state = exit.valuesFor(op.results());
      long next = IntegerOps.wrap(counter + step, op.operand(0).type().element());
      if (!isBefore(counter, next, step) || --fuel < 0) {
        throw new Stop();
      }
      counter = next;
    }
    return new Exit(Optional.of(state), newPool());
  }

  private static boolean isBefore(long a, long b, long step) {
    return step > 0 ? a < b : a > b;
  }

  private Exit whileLoop(Op op, List<Long> operands) {
    List<Long> state = operands;
    while (true) {
      Exit test = run(op.region(0), state);
      if (test.yielded().isEmpty()) {
        return test;
      }
      List<Long> tested = test.yielded().orElseThrow();
      if (tested.get(0) == 0) {
        return new Exit(Optional.of(drop(tested, 1)), newPool());
      }
      state = run(op.region(1), drop(tested, 1)).valuesFor(op.region(0).entry().arguments());
    }
  }

  private void define(List<Value> values, List<Long> numbers) {
    for (int i = 0; i < values.size(); i++) {
      Value value = values.get(i);
      long number = IntegerOps.wrap(numbers.get(i), value.type().element());
      frame.put(value, number);
      // A function's number means nothing outside this run.
      if (!(value.type() instanceof Type.Signature)) {
        observer.accept(value, number);
      }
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
