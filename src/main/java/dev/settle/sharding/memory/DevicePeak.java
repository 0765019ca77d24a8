package dev.settle.sharding.memory;

import dev.settle.dataflow.Solver;
import dev.settle.dataflow.analyses.memory.Buffers;
import dev.settle.dataflow.analyses.memory.LiveValues;
import dev.settle.dataflow.analyses.memory.PeakMemory;
import dev.settle.dataflow.analyses.memory.StraightLinePeak;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Value;
import dev.settle.sharding.cost.Collective;
import dev.settle.sharding.cost.layout.CollectiveKind;
import dev.settle.sharding.program.CallPath;
import dev.settle.sharding.program.OpInstance;
import dev.settle.sharding.program.Program;
import dev.settle.sharding.program.Row;
import dev.settle.sharding.propagation.Shardings;
import dev.settle.sharding.support.Lazy;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.eclipse.collections.api.map.primitive.ObjectLongMap;
import org.eclipse.collections.impl.map.mutable.primitive.ObjectIntHashMap;
import org.eclipse.collections.impl.map.mutable.primitive.ObjectLongHashMap;

/**
 * The most memory that a sharded program needs on one device: {@link PeakMemory}, with the sizes of
 * shards, for each call by itself. It is an estimate, since it takes the ops in the order of the
 * text, and XLA reorders, fuses and recomputes them.
 */
public final class DevicePeak {
  /** A numbered value that is live at the peak, with its bytes on one device. */
  public record Holding(int value, long bytes) {}

  /** The liveness of one graph's values, which serves any number of propagations. */
  public static final class Meter {
    private final Supplier<PeakMemory> memory;

    /** Solves for the liveness of a graph's values, once that is needed. */
    public Meter(OpGraph graph) {
      memory =
          Lazy.of(
              () ->
                  new PeakMemory(new Solver().solve(graph, LiveValues.ANALYSIS, Buffers.ANALYSIS)));
    }

    /** Measures one propagation of the graph. What an op gathers is live while that op runs. */
    public DevicePeak measure(Shardings shardings, List<Collective> collectives) {
      return new DevicePeak(memory, shardings, gatheredBy(collectives)::get, true);
    }

    /** Does as {@link #measure} with no shortcut for straight-line code, to check that against. */
    DevicePeak measureBySolver(Shardings shardings, List<Collective> collectives) {
      return new DevicePeak(memory, shardings, gatheredBy(collectives)::get, false);
    }

    /** The steps of one conversion follow each other, so only the largest counts. */
    private static ObjectLongMap<OpInstance> gatheredBy(List<Collective> collectives) {
      Map<List<Object>, Long> largest = new HashMap<>();
      ObjectLongHashMap<OpInstance> gathered = new ObjectLongHashMap<>();
      for (Collective one : collectives) {
        if (one.kind() == CollectiveKind.ALL_GATHER && one.conversion().isPresent()) {
          List<Object> conversion = List.of(one.op(), one.value());
          long before = largest.getOrDefault(conversion, 0L);
          gathered.addToValue(one.op(), largest.merge(conversion, one.bytes(), Math::max) - before);
        }
      }
      return gathered;
    }
  }

  /** One copy of a function. */
  private final class Frame {
    final ObjectIntHashMap<Value> values = new ObjectIntHashMap<>();
    final ObjectLongHashMap<Op> inside = new ObjectLongHashMap<>();
    final Map<Op, Frame> callees = new HashMap<>();
    Optional<PeakMemory.Peak> peak = Optional.empty();

    long bytesOf(Value value) {
      int number = values.getIfAbsent(value, -1);
      return number < 0 ? 0 : buffers.of(number);
    }

    OptionalLong sizeOf(Value value) {
      return OptionalLong.of(bytesOf(value));
    }
  }

  private final Supplier<PeakMemory> memory;
  private final boolean takesShortcuts;
  private final Program program;
  private final OwnBuffers buffers;
  private final Map<CallPath, Frame> frames = new LinkedHashMap<>();
  private final List<Frame> stackAtPeak = new ArrayList<>();

  /** The calls that have a loop, a branch or another region whose values take memory. */
  private final Set<CallPath> withRegions = new HashSet<>();

  private DevicePeak(
      Supplier<PeakMemory> memory,
      Shardings shardings,
      ToLongFunction<OpInstance> gathered,
      boolean takesShortcuts) {
    this.takesShortcuts = takesShortcuts;
    this.memory = memory;
    program = shardings.program();
    buffers = new OwnBuffers(shardings);
    for (Row row : shardings.program().rows()) {
      if (row.source().isPresent() && row.values().notEmpty()) {
        frame(row.path()).values.put(row.source().get(), row.values().getFirst());
      }
    }
    for (OpInstance op : shardings.program().ops()) {
      long bytes = gathered.applyAsLong(op) - buffers.savedBy(op);
      if (bytes != 0) {
        frame(op.path()).inside.addToValue(op.op(), bytes);
      }
      if (op.kind() == OpInstance.Kind.FLOW && !op.op().regions().isEmpty()) {
        withRegions.add(op.path());
      }
    }
    List<CallPath> callersFirst = List.copyOf(frames.keySet());
    for (int index = callersFirst.size() - 1; index >= 0; index--) {
      measure(callersFirst.get(index));
    }
    Frame next = callersFirst.isEmpty() ? null : frame(callersFirst.get(0));
    while (next != null && next.peak.isPresent()) {
      stackAtPeak.add(next);
      next = next.callees.get(next.peak.get().op());
    }
  }

  private Frame frame(CallPath path) {
    return frames.computeIfAbsent(path, unused -> new Frame());
  }

  private void measure(CallPath path) {
    Frame frame = frame(path);
    frame.peak =
        takesShortcuts && !withRegions.contains(path)
            ? Optional.of(StraightLinePeak.of(path.function(), frame::bytesOf, frame.inside::get))
            : memory.get().ofCall(path.function(), frame::sizeOf, frame.inside::get);
    if (frame.peak.isPresent() && path.caller().isPresent()) {
      Frame caller = frame(path.caller().get());
      Op call = path.call().orElseThrow();
      PeakMemory.Peak peak = frame.peak.get();
      caller.inside.addToValue(call, peak.bytes().known() - peak.arguments().known());
      caller.callees.put(call, frame);
    }
  }

  /** Returns the bytes at the peak, with arguments and results. */
  public long bytes() {
    long running =
        stackAtPeak.isEmpty() ? 0 : stackAtPeak.get(0).peak.orElseThrow().bytes().known();
    return Math.max(running, buffers.atEnd());
  }

  /** Returns what arguments and results take, which no order of the ops can lower. */
  public long leastBytes() {
    return buffers.atEnd();
  }

  /** Returns the op that runs at the peak, in the innermost call. */
  public Optional<OpInstance> op() {
    if (stackAtPeak.isEmpty()) {
      return Optional.empty();
    }
    Frame frame = stackAtPeak.get(stackAtPeak.size() - 1);
    Op op = frame.peak.orElseThrow().op();
    return program.ops().stream()
        .filter(instance -> instance.op().equals(op) && frame.equals(frames.get(instance.path())))
        .findFirst();
  }

  /** Returns the values that take memory at the peak, the largest first. */
  public List<Holding> held() {
    List<Holding> held = new ArrayList<>();
    for (Frame frame : stackAtPeak) {
      boolean isEntry = frame.equals(stackAtPeak.get(0));
      for (PeakMemory.Holding one :
          memory.get().heldAt(frame.peak.orElseThrow().op(), frame::sizeOf)) {
        boolean isCallers =
            !isEntry
                && one.value() instanceof Value.Argument argument
                && argument.function().isPresent();
        if (one.bytes().known() > 0 && !isCallers) {
          held.add(new Holding(frame.values.get(one.value()), one.bytes().known()));
        }
      }
    }
    held.sort(Comparator.comparingLong(Holding::bytes).reversed());
    return held;
  }
}
