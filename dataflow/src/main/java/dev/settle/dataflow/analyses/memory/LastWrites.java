package dev.settle.dataflow.analyses.memory;

import dev.settle.dataflow.DenseAnalysis;
import dev.settle.dataflow.DenseInputs;
import dev.settle.dataflow.Solution;
import dev.settle.dataflow.analyses.memory.Buffers.Pointer;
import dev.settle.graph.Op;
import dev.settle.graph.Value;
import dev.settle.graph.flow.Effects;
import dev.settle.graph.flow.MemoryAccess;
import dev.settle.graph.handle.Extent;
import dev.settle.graph.handle.Handles;
import dev.settle.lattice.Subset;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Which ops may have last written what a load, or a read of a resource variable, sees.
 *
 * <p>A write hides the earlier ones only if it surely replaces all that is read: it goes to one
 * known buffer, covers the buffer or the same constant element, and ends before the read starts. Or
 * it comes earlier in a block around the read, and has the very same handle and indices. Ops that
 * may run at the same time as the read, or as that write, count as well.
 */
public final class LastWrites {
  /** The latest writes at each program point. Solve it, and ask a {@link LastWrites}. */
  public static final DenseAnalysis<LatestWrites> ANALYSIS =
      DenseAnalysis.forward("last-write", LatestWrites.LATTICE, LastWrites::afterOp)
          .boundary(unseen -> LatestWrites.NONE.after(Subset.of(Write.anywhere(unseen))))
          .reading(Buffers.ANALYSIS)
          .inOneOrder();

  private static LatestWrites afterOp(Op op, LatestWrites before, DenseInputs at) {
    if (at.runsCode() && op.regions().isEmpty()) {
      return before;
    }
    Subset<Write> writes = Write.allBy(op, handle -> pointers(op, handle, at));
    if (writes.isEmpty()) {
      return before;
    }
    // What was written inside the op's regions is not in the fact before the op, so it stays.
    return at.runsCode() && mayWriteInside(op)
        ? LatestWrites.LATTICE.join(before, LatestWrites.NONE.after(writes))
        : before.after(writes);
  }

  private static boolean mayWriteInside(Op op) {
    return !op.attributes().symbols().isEmpty()
        || op.preOrder().stream()
            .anyMatch(inner -> inner != op && Effects.of(inner) != Effects.NONE);
  }

  private static Subset<Pointer> pointers(Op op, Value handle, DenseInputs at) {
    return handle.owner() == op
        ? at.result(Buffers.ANALYSIS, handle.index())
        : at.operand(Buffers.ANALYSIS, op.operands().indexOf(handle));
  }

  /**
   * How a write was found.
   *
   * @param seenAt the op before which it is among the latest, or with which it may run at once
   * @param next how that op was found, unless it is the read
   */
  private record Finding(
      Write write, Buffer buffer, Op seenAt, boolean races, @Nullable Finding next) {}

  private final Solution solution;
  private final CallSites calls;
  private final Races races;

  /** Reads a solution of {@link #ANALYSIS}. Make another after an update. It is for one thread. */
  public LastWrites(Solution solution) {
    this.solution = solution;
    this.calls = new CallSites(solution.graph());
    this.races = new Races(solution, calls);
  }

  /** Returns whether an op is known to read through one of its operands, as a load does. */
  public static boolean isRead(Op op) {
    return Accesses.areKnown(op)
        && op.attributes().symbols().isEmpty()
        && !Accesses.targets(op, MemoryAccess.Kind.READ).isEmpty();
  }

  /**
   * Returns the ops that may have last written what an op reads, in the order in which they were
   * made. An allocation stands for contents that nothing has written yet, and a function or a
   * module for what was there when it was called from outside. A dead read has none.
   */
  public List<Op> of(Op read) {
    return find(read).stream().map(finding -> finding.write().op()).toList();
  }

  /**
   * Returns the way from each of {@link #of} to the read: the writer, the jumps and the writes that
   * it gets past, and the read. A writer that races goes straight to the op that it races with.
   */
  public List<List<Op>> why(Op read) {
    List<List<Op>> chains = new ArrayList<>();
    for (Finding found : find(read)) {
      chains.add(chain(found));
    }
    return chains;
  }

  private List<Op> chain(Finding found) {
    List<Op> chain = new ArrayList<>(List.of(found.write().op()));
    for (Finding hop = found; hop != null; hop = hop.next()) {
      if (!hop.races()) {
        LatestWrites part = LatestWrites.only(hop.buffer(), hop.write());
        solution.whyBefore(ANALYSIS, hop.seenAt(), part).stream()
            .limit(1)
            .forEach(steps -> steps.stream().skip(1).forEach(step -> chain.add(step.op())));
      }
      chain.add(hop.seenAt());
    }
    return chain;
  }

  private List<Finding> find(Op read) {
    SortedMap<Integer, Finding> byWriter = new TreeMap<>();
    if (solution.isReachable(read)) {
      for (Value handle : Accesses.targets(read, MemoryAccess.Kind.READ)) {
        for (Pointer pointer :
            solution.get(Buffers.ANALYSIS, handle).elements().toSortedListBy(Pointer::toString)) {
          search(read, handle, pointer)
              .forEach(found -> byWriter.putIfAbsent(found.write().op().id(), found));
        }
      }
    }
    return List.copyOf(byWriter.values());
  }

  /** Goes back from write to write, as far as those that cover what is read. */
  private List<Finding> search(Op read, Value handle, Pointer pointer) {
    Extent extent = Handles.extent(read, handle);
    Buffer buffer = pointer.buffer();
    List<Finding> found = new ArrayList<>();
    Deque<Finding> pending = new ArrayDeque<>(latestBefore(read, buffer, null));
    Set<Op> passed = new HashSet<>();
    found.addAll(racing(read, buffer, null));
    while (!pending.isEmpty()) {
      Finding finding = pending.removeFirst();
      Write write = finding.write();
      found.add(finding);
      boolean covers =
          (write.covers(pointer, extent) && isSingle(buffer))
              || (write.coversByName(handle, extent) && calls.leadsStraightTo(write.op(), read));
      if (covers && !races.mayOverlap(write.op(), read, buffer)) {
        found.addAll(racing(write.op(), buffer, finding));
      } else if (!write.isInitial() && passed.add(write.op())) {
        pending.addAll(latestBefore(write.op(), buffer, finding));
      }
    }
    found.removeIf(finding -> !finding.write().mayReach(pointer, extent));
    return found;
  }

  private List<Finding> latestBefore(Op op, Buffer buffer, @Nullable Finding next) {
    return solution
        .before(ANALYSIS, op)
        .to(buffer)
        .elements()
        .toSortedListBy(write -> write.op().id())
        .collect(write -> new Finding(write, buffer, op, false, next));
  }

  private List<Finding> racing(Op op, Buffer buffer, @Nullable Finding next) {
    return races.writesBeside(op, buffer).stream()
        .map(write -> new Finding(write, buffer, op, true, next))
        .toList();
  }

  /**
   * Returns whether all handles to a buffer that are in use at one time point to one allocation.
   */
  private boolean isSingle(Buffer buffer) {
    Optional<Op> maker = buffer.origin().flatMap(Value::definingOp);
    return maker.isEmpty()
        || calls.runsOnce(maker.get())
        || (!buffer.isHandedOn() && !calls.isRecursive(maker.get()));
  }
}
