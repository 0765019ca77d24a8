package dev.settle.properties.interpreter;

import dev.settle.graph.Block;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.Region;
import dev.settle.graph.Type;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import dev.settle.properties.reference.UnknownFlow;
import dev.settle.properties.trace.Event;
import dev.settle.properties.trace.Trace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.list.primitive.ImmutableIntList;

/** One run of the interpreter. Limits on fuel and on calls bound how deep it recurses. */
public final class Execution {
  private static final int FUEL = 400;
  private static final int DEEPEST_CALL = 32;
  private static final Set<String> EXITS =
      Set.of("func.return", "gpu.return", "scf.yield", "scf.condition");

  /** Ends a run that has reached a limit, or whose behaviour is undefined from here on. */
  private static final class Stop extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Stop() {
      super(null, null, false, false);
    }
  }

  private final Map<String, TaughtOp> taught;
  private final long seed;
  private final Random random = new Random(0);
  private final int thread;
  private final List<Event> events = new ArrayList<>();
  private final Memory memory;
  private final NestingOps nesting;
  private final Occurrences occurrences = new Occurrences();
  private ImmutableIntList occurrence = IntLists.immutable.empty();
  private Map<Value, Long> frame = new HashMap<>();
  private int fuel = FUEL;
  private int callDepth;

  /** Prepares the run of one thread, in which {@code taught} gives further ops, by name. */
  public Execution(Map<String, TaughtOp> taught, long seed, int thread) {
    this.taught = taught;
    this.seed = seed;
    this.thread = thread;
    this.memory = new Memory(random, events);
    this.nesting = new NestingOps(this, random);
  }

  /** Calls a function on random arguments. */
  public Trace start(Func function) {
    reseed(function.op());
    try {
      if (function.hasBody()) {
        call(function.op(), function, newPool().draw(function.arguments()));
      }
    } catch (Stop expected) {
      // All that happened until then still counts.
    }
    return new Trace(events);
  }

  /** Returns the number of the thread that runs. */
  public int thread() {
    return thread;
  }

  /** Runs a region of a taught op, and returns the operands of the terminator that leaves it. */
  public List<Long> runRegion(Region region, List<Long> arguments) {
    int wanted = region.isEmpty() ? 0 : region.entry().arguments().size();
    requireCount(arguments, wanted, "arguments for a region of " + region.owner().name());
    spendFuel();
    return enter(region, arguments).yielded().orElseThrow(Stop::new);
  }

  /** Calls the function that an attribute of a taught op names, and returns its results. */
  public List<Long> runCallee(Op op, String attribute, List<Long> arguments) {
    Func callee = NestingOps.named(op, attribute);
    requireCount(arguments, callee.type().inputs().size(), "arguments for " + callee);
    spendFuel();
    return call(op, callee, arguments).yielded().orElseThrow(Stop::new);
  }

  /** Ends the run unless a condition holds. */
  static void stopUnless(boolean mayGoOn) {
    if (!mayGoOn) {
      throw new Stop();
    }
  }

  /** Makes choices depend on the place alone, so that threads which meet again choose alike. */
  private void reseed(Op op) {
    random.setSeed(
        new SplittableRandom(seed + ((long) occurrence.hashCode() << 20) + op.id()).nextLong());
  }

  void spendFuel() {
    stopUnless(--fuel >= 0);
  }

  private ValuePool newPool() {
    return new ValuePool(random, memory);
  }

  ValuePool poolOfOperands(Op op) {
    ValuePool pool = newPool();
    pool.add(op.operands(), read(op));
    return pool;
  }

  Exit yielding(List<Long> numbers) {
    return new Exit(Optional.of(numbers), newPool());
  }

  /** Runs code that is not in the graph, from which any numbers may come. */
  Exit callUnseen(Op caller) {
    memory.expose(caller, read(caller));
    return new Exit(Optional.empty(), newPool());
  }

  Exit call(Op caller, Func function, List<Long> arguments) {
    if (!function.hasBody()) {
      return callUnseen(caller);
    }
    stopUnless(++callDepth <= DEEPEST_CALL);
    Map<Value, Long> callersFrame = frame;
    frame = new HashMap<>();
    Exit exit = enter(caller, function.op().region(0), arguments);
    frame = callersFrame;
    callDepth--;
    return exit;
  }

  Exit enter(Region region, List<Long> arguments) {
    return enter(region.owner(), region, arguments);
  }

  private Exit enter(Op from, Region region, List<Long> arguments) {
    if (region.isEmpty()) {
      return yielding(List.of());
    }
    ImmutableIntList outer = occurrence;
    occurrence = occurrences.enter(outer, from);
    Exit exit = runBlocks(region, arguments);
    reseed(from);
    occurrence = outer;
    return exit;
  }

  private Exit runBlocks(Region region, List<Long> arguments) {
    ImmutableIntList start = occurrence;
    ImmutableIntList path = start;
    Op end = run(region.entry(), arguments);
    while (!isPlainExit(end)) {
      Branches.Jump jump;
      if (UnknownFlow.hasFlow(end)) {
        jump = Branches.follow(end, read(end));
      } else {
        ValuePool pool = nesting.runUnknown(end);
        int way = random.nextInt(end.successors().size() + 1);
        if (way == end.successors().size()) {
          return new Exit(Optional.empty(), pool);
        }
        define(end.results(), pool.draw(end.results()));
        Block successor = end.successors().get(way);
        jump = new Branches.Jump(successor, pool.draw(successor.arguments()));
      }
      occurrence = start;
      if (Occurrences.isOnCycle(jump.target())) {
        path = path.newWith(~jump.target().id());
        occurrence = path;
      }
      end = run(jump.target(), jump.arguments());
    }
    return new Exit(Optional.of(read(end)), poolOfOperands(end));
  }

  /** Returns whether a terminator just hands its operands to whatever ran its region. */
  private boolean isPlainExit(Op end) {
    return EXITS.contains(end.name())
        || (end.successors().isEmpty() && taught.containsKey(end.block().owner().name()));
  }

  /** Runs a block up to its terminator, and returns that. */
  private Op run(Block block, List<Long> arguments) {
    define(block.arguments(), arguments);
    Op terminator = block.last().orElseThrow(() -> unknown(block.owner()));
    for (Op op : block) {
      spendFuel();
      reseed(op);
      events.add(new Event.Started(op, numbersAt(op), occurrence));
      if (op != terminator) {
        define(op.results(), evaluate(op, read(op)));
        events.add(new Event.Finished(op));
      }
    }
    return terminator;
  }

  private List<Long> evaluate(Op op, List<Long> operands) {
    TaughtOp meaning = taught.get(op.name());
    if (meaning != null) {
      List<Long> results = meaning.apply(op, operands, this);
      requireCount(results, op.resultCount(), "results for " + op.name());
      return results;
    }
    return IntegerOps.evaluate(op, operands)
        .or(() -> MemoryOps.evaluate(memory, op, operands))
        .or(() -> nesting.evaluate(op, operands).map(exit -> exit.valuesFor(op.results())))
        .orElseThrow(() -> unknown(op));
  }

  private static void requireCount(List<Long> numbers, int wanted, String what) {
    if (numbers.size() < wanted) {
      throw new IllegalArgumentException(
          "the meaning gives %d %s, but %d are needed".formatted(numbers.size(), what, wanted));
    }
  }

  private void define(List<Value> values, List<Long> numbers) {
    for (int i = 0; i < values.size(); i++) {
      Value value = values.get(i);
      long number = IntegerOps.wrap(numbers.get(i), value.type().element());
      frame.put(value, number);
      if (Memory.isPointer(value)) {
        events.add(new Event.Bound(value, memory.view(number).buffer()));
      } else if (holdsNumber(value)) {
        events.add(new Event.Defined(value, number, occurrence));
      }
    }
  }

  /** The number of a view or of a function means nothing outside this run. */
  private static boolean holdsNumber(Value value) {
    return !Memory.isPointer(value) && !(value.type() instanceof Type.Signature);
  }

  private Map<Use, Long> numbersAt(Op op) {
    Map<Use, Long> numbers = new LinkedHashMap<>();
    for (Use use : op.inputs()) {
      if (holdsNumber(use.value())) {
        numbers.put(use, held(use.value()));
      }
    }
    return numbers;
  }

  private long held(Value value) {
    return Objects.requireNonNull(frame.get(value), () -> value + " is used before it is defined");
  }

  private List<Long> read(Op op) {
    return op.operands().stream().map(this::held).toList();
  }

  static IllegalArgumentException unknown(Op op) {
    return new IllegalArgumentException(
        "the interpreter does not know %s: add it with Interpreter.%s, or leave it out of"
                .formatted(op.name(), op.regions().isEmpty() ? "with" : "withRegions")
            + " runnablePrograms()");
  }
}
