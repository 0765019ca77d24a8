package dev.settle.dataflow.analyses.memory;

import dev.settle.dataflow.Solution;
import dev.settle.dataflow.analyses.memory.Buffer.Sharing;
import dev.settle.dataflow.analyses.memory.Buffers.Pointer;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.Value;
import dev.settle.graph.handle.HandleSource;
import dev.settle.graph.handle.Handles;
import dev.settle.lattice.Subset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import org.eclipse.collections.api.bag.MutableBag;
import org.eclipse.collections.api.factory.Bags;

/**
 * The bytes that a set of live values takes, less the function's arguments. A buffer counts once,
 * however many views of it are live. Moving to another set costs only as much as the two differ.
 */
final class Footprint {
  private final Solution solution;
  private final CallSites calls;
  private final Function<Value, OptionalLong> sizes;

  /** For each value, those that stand for the storage that it keeps alive. */
  private final Map<Value, List<Value>> storage = new HashMap<>();

  private final Map<Value, Bytes> storageSizes = new HashMap<>();
  private final MutableBag<Value> holders = Bags.mutable.empty();
  private Subset<Value> live = Subset.empty();
  private Bytes bytes = Bytes.NONE;

  Footprint(Solution solution, CallSites calls, Function<Value, OptionalLong> sizes) {
    this.solution = solution;
    this.calls = calls;
    this.sizes = sizes;
  }

  Bytes of(Subset<Value> next) {
    for (Value value : live.minus(next).elements()) {
      for (Value held : storageOf(value)) {
        holders.remove(held);
        bytes = holders.contains(held) ? bytes : bytes.minus(sizeOf(held));
      }
    }
    for (Value value : next.minus(live).elements()) {
      storageOf(value).forEach(this::hold);
    }
    live = next;
    return bytes;
  }

  /** Counts some storage from now on, whatever is live. */
  void hold(Value held) {
    bytes = holders.contains(held) ? bytes : bytes.plus(sizeOf(held));
    holders.add(held);
  }

  /** Returns the values that stand for the storage that is counted now. */
  Set<Value> held() {
    return holders.toSet();
  }

  Bytes sizeOf(Value held) {
    return storageSizes.computeIfAbsent(held, this::findSize);
  }

  /** A memref that comes from a branch or a call may be a small view of a large buffer. */
  private Bytes findSize(Value held) {
    if (!Accesses.isMemref(held) || Accesses.isAllocation(held) || isArgument(held)) {
      return Bytes.of(sizes.apply(held));
    }
    Bytes largest = Bytes.NONE;
    for (Pointer pointer : solution.get(Buffers.ANALYSIS, held).elements()) {
      Buffer buffer = pointer.buffer();
      if (buffer.isAllocated() || buffer.sharing() == Sharing.UNKNOWN) {
        largest = largest.max(Bytes.of(sizes.apply(buffer.origin().orElse(held))));
      }
    }
    return largest;
  }

  List<Value> storageOf(Value value) {
    List<Value> views = new ArrayList<>();
    Value base = value;
    while (!storage.containsKey(base)) {
      // The entry ends the walk in a malformed cycle of views.
      storage.put(base, List.of());
      views.add(base);
      if (Accesses.isMemref(base)
          && Handles.source(base) instanceof HandleSource.Passed passed
          && passed.operands().size() == 1) {
        base = passed.operands().get(0).value();
      } else {
        storage.put(base, storageOfBase(base));
      }
    }
    List<Value> found = storage.getOrDefault(base, List.of());
    views.forEach(view -> storage.put(view, found));
    return found;
  }

  /**
   * A memref that may be one of several buffers keeps them all alive. If they are alternatives, or
   * one may have been allocated many times, it is taken to hold one allocation of its own.
   */
  private List<Value> storageOfBase(Value base) {
    if (isArgument(base)) {
      return List.of();
    }
    if (!Accesses.isMemref(base) || Accesses.isAllocation(base)) {
      return List.of(base);
    }
    Set<Value> held = new HashSet<>();
    for (Pointer pointer : solution.get(Buffers.ANALYSIS, base).elements()) {
      Buffer buffer = pointer.buffer();
      Optional<Op> maker = buffer.origin().map(Value::owner);
      if (buffer.sharing() == Sharing.UNKNOWN) {
        return List.of(base);
      }
      if (buffer.isAllocated()) {
        boolean isLocal = maker.flatMap(Func::enclosing).equals(Func.enclosing(base.owner()));
        if (!isLocal || calls.isInLoop(maker.orElseThrow()) || calls.isRecursive(maker.get())) {
          return List.of(base);
        }
        held.add(buffer.origin().orElseThrow());
      }
    }
    boolean mayCoexist = held.size() == 1 || held.stream().allMatch(it -> isMadeAround(it, base));
    return mayCoexist ? List.copyOf(held) : List.of(base);
  }

  /** Returns whether an allocation is in a block that holds a value, and so on no other branch. */
  private static boolean isMadeAround(Value allocation, Value value) {
    for (Op op = value.owner(); op.parent().isPresent(); op = op.parent().get()) {
      if (op.block() == allocation.owner().block()) {
        return true;
      }
    }
    return false;
  }

  private static boolean isArgument(Value value) {
    return value instanceof Value.Argument argument && argument.function().isPresent();
  }
}
