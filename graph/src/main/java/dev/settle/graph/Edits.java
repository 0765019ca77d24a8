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
  private @Nullable Set<Value> touched;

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

  Set<Value> track(Runnable edit) {
    Set<Value> outer = touched;
    Set<Value> values = new LinkedHashSet<>();
    touched = values;
    try {
      edit.run();
    } finally {
      touched = outer;
      if (outer != null) {
        outer.addAll(values);
      }
    }
    return values;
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
      touched.addAll(graph.values());
    }
  }

  void restructured(Op op) {
    restructured();
    changed(op);
  }

  void attributeChanged(Op op, String name, Attributes before) {
    caches.values().removeIf(cache -> cache.isOutdatedBy(op, name, before));
    changed(op);
  }

  void changed(Value value) {
    restructured();
    if (touched != null) {
      touched.add(value);
      value.definingOp().ifPresent(this::changed);
      value.uses().forEach(use -> changed(use.user()));
    }
  }

  void changed(Op op) {
    version++;
    if (touched == null) {
      return;
    }
    touch(op, touched);
    // An edge from a terminator may carry values of the op that holds it, and none of its own.
    if (op.next == null && op.resultCount() == 0 && !op.isReturn() && op.parent().isPresent()) {
      touch(op.parent().get(), touched);
    }
  }

  private static void touch(Op op, Set<Value> touched) {
    touched.addAll(op.operands());
    touched.addAll(op.results());
    for (Region region : op.regions()) {
      if (!region.isEmpty()) {
        touched.addAll(region.entry().arguments());
      }
    }
  }
}
