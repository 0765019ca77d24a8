package dev.settle.graph;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Hears of every edit to a graph: drops the caches that it outdates and notes what it touched. */
public final class Edits {
  /**
   * What one run of {@link OpGraph#track} changed, so that something computed from the graph can
   * catch up. Each set is in the order of the edits.
   */
  public static final class Log {
    final OpGraph.Cache watched;
    final Set<Op> touched = new LinkedHashSet<>();
    final Set<Use> rewired = new LinkedHashSet<>();
    final Set<Op> reshaped = new LinkedHashSet<>();
    final Set<Block> vacated = new LinkedHashSet<>();
    boolean isComplete = true;

    Log(OpGraph.Cache watched) {
      this.watched = watched;
    }

    /** Returns the ops that changed in any way, and those whose results gained or lost a use. */
    public Set<Op> touched() {
      return Collections.unmodifiableSet(touched);
    }

    /** Returns the uses that were pointed at a value. */
    public Set<Use> rewired() {
      return Collections.unmodifiableSet(rewired);
    }

    /** Returns the ops that were made, moved, erased or given a new list of operands. */
    public Set<Op> reshaped() {
      return Collections.unmodifiableSet(reshaped);
    }

    /** Returns the blocks that an op was taken from. */
    public Set<Block> vacated() {
      return Collections.unmodifiableSet(vacated);
    }

    /**
     * Returns whether {@link #rewired} and {@link #reshaped} account for all that outdates the
     * watched cache. They do not after a change to a type, a block's arguments or last op, a region
     * or a successor, or to an attribute that the cache depends on.
     */
    public boolean isComplete() {
      return isComplete;
    }

    /** Returns whether the watched cache is as valid as it was. */
    public boolean keepsCache() {
      return isComplete && rewired.isEmpty() && reshaped.isEmpty();
    }
  }

  private final Map<Object, OpGraph.Cache> caches = new ConcurrentHashMap<>();
  private boolean anyCached;
  private long version;

  /** One for each run of {@link #track} that has not ended. */
  private final List<Log> logs = new ArrayList<>();

  Edits() {}

  long version() {
    return version;
  }

  synchronized OpGraph.Cache cached(Object key, Supplier<? extends OpGraph.Cache> build) {
    OpGraph.Cache cache = caches.get(key);
    if (cache == null) {
      cache = build.get();
      caches.put(key, cache);
      anyCached = true;
    }
    return cache;
  }

  Log track(Runnable edit, OpGraph.Cache watched) {
    Log log = new Log(watched);
    logs.add(log);
    try {
      edit.run();
    } finally {
      logs.remove(logs.size() - 1);
    }
    return log;
  }

  /** Notes a change to structure that a log does not describe. */
  void restructured() {
    dropCaches();
    for (int i = 0; i < logs.size(); i++) {
      logs.get(i).isComplete = false;
    }
  }

  private void dropCaches() {
    version++;
    if (anyCached) {
      caches.clear();
      anyCached = false;
    }
  }

  void everythingChanged(OpGraph graph) {
    restructured();
    logs.forEach(log -> log.touched.addAll(graph.ops()));
  }

  void restructured(Op op) {
    if (op.block == null) {
      // It is still being made, as a copy is that gets its regions and successors afterwards.
      reshaped(op);
      return;
    }
    restructured();
    changedWithDefiners(op);
  }

  /** Notes that an op was made, moved or erased, or has other operands. */
  void reshaped(Op op) {
    dropCaches();
    if (!logs.isEmpty()) {
      logs.forEach(log -> log.reshaped.add(op));
      changedWithDefiners(op);
    }
  }

  void rewired(Use use) {
    dropCaches();
    if (!logs.isEmpty()) {
      logs.forEach(log -> log.rewired.add(use));
      changed(use.user());
      use.value().definingOp().ifPresent(this::changed);
    }
  }

  void vacated(Block block) {
    if (!logs.isEmpty()) {
      logs.forEach(log -> log.vacated.add(block));
    }
  }

  private void changedWithDefiners(Op op) {
    changed(op);
    if (!logs.isEmpty()) {
      op.operands().forEach(operand -> operand.definingOp().ifPresent(this::changed));
    }
  }

  void attributeChanged(Op op, String name, Attributes before) {
    caches.values().removeIf(cache -> cache.isOutdatedBy(op, name, before));
    for (Log log : logs) {
      log.isComplete &= !log.watched.isOutdatedBy(op, name, before);
    }
    changed(op);
  }

  void changed(Value value) {
    restructured();
    if (!logs.isEmpty()) {
      value.definingOp().ifPresent(this::changed);
      value.uses().forEach(use -> changed(use.user()));
    }
  }

  void changed(Op op) {
    version++;
    if (logs.isEmpty()) {
      return;
    }
    // An edge from a terminator may carry values of the op that holds it, and none of its own.
    boolean mayYield = op.next == null && op.resultCount() == 0 && !op.isReturn();
    for (Log log : logs) {
      log.touched.add(op);
      if (mayYield) {
        op.parent().ifPresent(log.touched::add);
      }
    }
  }
}
