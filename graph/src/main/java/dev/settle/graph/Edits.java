package dev.settle.graph;

import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Hears of every edit to a graph: drops the caches that it outdates and notes what it touched. */
final class Edits {
  private final Map<Object, OpGraph.Cache> caches = new ConcurrentHashMap<>();
  private boolean anyCached;
  private long version;
  private @Nullable Set<Op> touched;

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

  Set<Op> track(Runnable edit) {
    Set<Op> outer = touched;
    Set<Op> ops = new LinkedHashSet<>();
    touched = ops;
    try {
      edit.run();
    } finally {
      touched = outer;
      if (outer != null) {
        outer.addAll(ops);
      }
    }
    return ops;
  }

  void restructured() {
    version++;
    if (anyCached) {
      caches.clear();
      anyCached = false;
    }
  }

  void everythingChanged(OpGraph graph) {
    restructured();
    if (touched != null) {
      touched.addAll(graph.ops());
    }
  }

  void restructured(Op op) {
    restructured();
    changed(op);
    if (touched != null) {
      op.operands().forEach(operand -> operand.definingOp().ifPresent(this::changed));
    }
  }

  void attributeChanged(Op op, String name, Attributes before) {
    caches.values().removeIf(cache -> cache.isOutdatedBy(op, name, before));
    changed(op);
  }

  void changed(Value value) {
    restructured();
    if (touched != null) {
      value.definingOp().ifPresent(this::changed);
      value.uses().forEach(use -> changed(use.user()));
    }
  }

  void changed(Op op) {
    version++;
    if (touched == null) {
      return;
    }
    touched.add(op);
    // An edge from a terminator may carry values of the op that holds it, and none of its own.
    if (op.next == null && op.resultCount() == 0 && !op.isReturn() && op.parent().isPresent()) {
      touched.add(op.parent().get());
    }
  }
}
