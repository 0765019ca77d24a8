package dev.settle.dataflow.analyses.memory;

import dev.settle.dataflow.OpAnalysis;
import dev.settle.dataflow.Solution;
import dev.settle.dataflow.analyses.memory.Buffers.Pointer;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.Value;
import dev.settle.graph.algo.DepthFirst;
import dev.settle.graph.algo.IntGraph;
import dev.settle.graph.flow.CallGraph;
import dev.settle.graph.flow.FlowEdge.Carry;
import dev.settle.graph.flow.MemoryAccess;
import dev.settle.lattice.Subset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.collections.impl.map.mutable.primitive.ObjectIntHashMap;

/**
 * The bytes that are live while each op runs, and the peak of each function.
 *
 * <p>A tensor or an allocation is live from its op to its last use, through any view of it. A
 * function's arguments count throughout, since its caller holds them. An op has its operands and
 * its results at once, and a call adds its callee's peak. Globals, variables and what unseen code
 * allocates for itself are left out.
 */
public final class PeakMemory {
  /** What must be solved. */
  public static final List<OpAnalysis<?>> ANALYSES = List.of(LiveValues.ANALYSIS, Buffers.ANALYSIS);

  /**
   * The most that one function needs.
   *
   * @param bytes the most bytes that are known, and the most unknown sizes, at any of its ops
   * @param op the first op at which the known bytes are greatest
   * @param arguments the part of {@code bytes} that is the function's arguments
   */
  public record Peak(Func function, Bytes bytes, Op op, Bytes arguments) {}

  /** A tensor or a buffer that takes memory, by the value that stands for it. */
  public record Holding(Value value, Bytes bytes) {}

  private final Solution solution;
  private final Function<Value, OptionalLong> sizes;
  private final CallSites calls;
  private final Set<Value> freed = new HashSet<>();
  private final Map<Op, List<Func>> callees = new HashMap<>();
  private final Map<Op, Bytes> atOps = new HashMap<>();
  private final Map<Func, Peak> peaks = new HashMap<>();
  private boolean isMeasured;

  /** Reads a solution of {@link #ANALYSES}, with the sizes that types give. */
  public PeakMemory(Solution solution) {
    this(solution, Bytes::byType);
  }

  /**
   * Reads a solution of {@link #ANALYSES}. Make another after an update.
   *
   * @param sizes gives the bytes of a tensor, tuple or memref, such as those on one device, or
   *     nothing if they are unknown
   */
  public PeakMemory(Solution solution, Function<Value, OptionalLong> sizes) {
    this.solution = solution;
    this.sizes = sizes;
    this.calls = new CallSites(solution.graph());
    for (Op op : solution.graph().ops()) {
      for (Value handle : Accesses.targets(op, MemoryAccess.Kind.FREE)) {
        for (Pointer pointer : solution.get(Buffers.ANALYSIS, handle).elements()) {
          pointer.buffer().origin().ifPresent(freed::add);
        }
      }
    }
    for (CallGraph.Call call : calls.graph().edgeSet()) {
      callees.computeIfAbsent(call.site(), site -> new ArrayList<>()).add(call.callee());
    }
  }

  /** Measures every function at the first question, since {@link #ofCall} needs none of them. */
  private void measureAll() {
    if (isMeasured) {
      return;
    }
    isMeasured = true;
    for (Func function : calleesFirst()) {
      measure(function, sizes, this::insideCallees, atOps::put)
          .ifPresent(peak -> peaks.put(function, peak));
    }
  }

  private List<Func> calleesFirst() {
    CallGraph graph = calls.graph();
    List<Func> functions = List.copyOf(graph.vertexSet());
    ObjectIntHashMap<Func> numbers = new ObjectIntHashMap<>();
    functions.forEach(function -> numbers.put(function, numbers.size()));
    IntGraph.Rows rows =
        (caller, row) ->
            graph
                .outgoingEdgesOf(functions.get(caller))
                .forEach(it -> row.add(numbers.get(it.callee())));
    int[] all = IntStream.range(0, functions.size()).toArray();
    DepthFirst search = new DepthFirst(IntGraph.of(functions.size(), functions.size(), rows), all);
    return IntStream.of(search.postorder()).mapToObj(functions::get).toList();
  }

  private Optional<Peak> measure(
      Func function,
      Function<Value, OptionalLong> sizes,
      Function<Op, Bytes> inside,
      BiConsumer<Op, Bytes> each) {
    Footprint footprint = new Footprint(solution, calls, sizes);
    Bytes arguments =
        argumentsOf(function).stream().map(footprint::sizeOf).reduce(Bytes.NONE, Bytes::plus);
    Peak peak = null;
    for (Op op : opsOf(function)) {
      Bytes bytes = during(op, footprint, inside.apply(op)).plus(arguments);
      each.accept(op, bytes);
      Op highest = peak == null || bytes.known() > peak.bytes().known() ? op : peak.op();
      peak = new Peak(function, peak == null ? bytes : peak.bytes().max(bytes), highest, arguments);
    }
    return Optional.ofNullable(peak);
  }

  private static List<Value> argumentsOf(Func function) {
    return function.hasBody()
        ? function.arguments().stream().filter(LiveValues::holdsMemory).toList()
        : List.of();
  }

  private List<Op> opsOf(Func function) {
    return function.op().preOrder().stream().skip(1).filter(solution::isReachable).toList();
  }

  private Bytes during(Op op, Footprint footprint, Bytes inside) {
    Subset<Value> before = solution.before(LiveValues.ANALYSIS, op);
    Subset<Value> after =
        solution.after(LiveValues.ANALYSIS, op).union(LiveValues.held(op.results()));
    op.results().stream().filter(this::isKeptElsewhere).forEach(footprint::hold);
    if (!getsResultsFromInside(op)) {
      return footprint.of(before.union(after)).plus(inside);
    }
    Bytes atEnd = footprint.of(after);
    return footprint.of(before).plus(inside).max(atEnd);
  }

  /** Nothing shows the last use of a buffer that unseen code can reach and that is never freed. */
  private boolean isKeptElsewhere(Value value) {
    return Accesses.isAllocation(value)
        && !freed.contains(value)
        && solution.get(Escape.ANALYSIS, value).contains(Escape.Way.EXPOSED);
  }

  /** Such results are counted where they are made, and take the place of the op's operands. */
  static boolean getsResultsFromInside(Op op) {
    for (Carry carry : LiveValues.copies(op)) {
      if (carry.target().definingOp().equals(Optional.of(op))) {
        return true;
      }
    }
    return false;
  }

  /** A callee that has not been measured is part of a recursion, whose depth is unknown. */
  private Bytes insideCallees(Op op) {
    Bytes most = Bytes.NONE;
    for (Func callee : callees.getOrDefault(op, List.of())) {
      Peak peak = peaks.get(callee);
      if (peak != null) {
        most = most.max(peak.bytes().minus(peak.arguments()));
      } else if (callee.entry().first().filter(solution::isReachable).isPresent()) {
        most = most.max(Bytes.UNKNOWN);
      }
    }
    return most;
  }

  /** Returns the bytes that an op's function has live while the op runs, unless the op is dead. */
  public Optional<Bytes> at(Op op) {
    measureAll();
    return Optional.ofNullable(atOps.get(op));
  }

  /** Returns the peak of a function, unless none of its ops runs. */
  public Optional<Peak> of(Func function) {
    measureAll();
    return Optional.ofNullable(peaks.get(function));
  }

  /**
   * Returns the peak of one call of a function, for a tool whose sizes differ from call to call.
   *
   * @param sizes gives the bytes of the function's values in this call
   * @param inside gives what an op needs besides those values, such as its callee's peak
   */
  public Optional<Peak> ofCall(
      Func function, Function<Value, OptionalLong> sizes, ToLongFunction<Op> inside) {
    return measure(function, sizes, op -> new Bytes(inside.applyAsLong(op), 0), (op, bytes) -> {});
  }

  /** Returns the peak of each function that runs, in the order of the program. */
  public List<Peak> peaks() {
    return calls.graph().vertexSet().stream().flatMap(function -> of(function).stream()).toList();
  }

  /** Returns what the op's own function holds while it runs: unknown sizes, then the largest. */
  public List<Holding> heldAt(Op op) {
    return at(op).isPresent() ? heldAt(op, sizes) : List.of();
  }

  /** Does as {@link #heldAt(Op)} for an op that runs, with the sizes of one call. */
  public List<Holding> heldAt(Op op, Function<Value, OptionalLong> sizes) {
    Func function = Func.enclosing(op).orElseThrow();
    Footprint footprint = new Footprint(solution, calls, sizes);
    List<Op> ops = opsOf(function);
    for (Op earlier : ops.subList(0, ops.indexOf(op))) {
      earlier.results().stream().filter(this::isKeptElsewhere).forEach(footprint::hold);
    }
    during(op, footprint, Bytes.NONE);
    Comparator<Holding> order =
        Comparator.comparing((Holding it) -> it.bytes().isExact())
            .thenComparingLong(it -> -it.bytes().known())
            .thenComparingInt(it -> it.value().id());
    return Stream.concat(footprint.held().stream(), argumentsOf(function).stream())
        .map(value -> new Holding(value, footprint.sizeOf(value)))
        .sorted(order)
        .toList();
  }

  /** Returns an op that may use a value at or after {@code op}, and so keeps it live there. */
  public Optional<Op> nextUse(Value value, Op op) {
    return solution.whyBefore(LiveValues.ANALYSIS, op, Subset.of(value)).stream()
        .findFirst()
        .or(() -> solution.whyAfter(LiveValues.ANALYSIS, op, Subset.of(value)).stream().findFirst())
        .map(chain -> chain.get(0).op());
  }
}
