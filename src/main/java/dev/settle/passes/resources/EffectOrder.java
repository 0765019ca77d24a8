package dev.settle.passes.resources;

import dev.settle.graph.Op;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Takes the ops of a block one by one, and says which earlier ones each must follow. Two ops keep
 * their order if one writes a resource that the other touches, or if both have effects and those of
 * one are unknown. Most orders that follow from others are left out, so the total stays linear.
 */
public final class EffectOrder {
  private final Accesses accesses;
  private Map<Resource, Op> lastWriter = new HashMap<>();
  private Map<Resource, List<Op>> readersSinceWrite = new HashMap<>();
  private List<Op> sinceBarrier = new ArrayList<>();

  /** The latest op whose effects are unknown. */
  private @Nullable Op barrier;

  /** Starts at the top of a block. */
  public EffectOrder(Accesses accesses) {
    this.accesses = accesses;
  }

  /** Takes the next op, and returns the ops that must run directly before it. */
  public List<Op> add(Op op) {
    Access access = accesses.of(op);
    if (access.isNone()) {
      return List.of();
    }
    List<Op> before = access.isUnknown() ? sinceBarrier : new ArrayList<>();
    if (barrier != null) {
      before.add(barrier);
    }
    if (access.isUnknown()) {
      barrier = op;
      sinceBarrier = new ArrayList<>();
      lastWriter = new HashMap<>();
      readersSinceWrite = new HashMap<>();
      return before;
    }
    sinceBarrier.add(op);
    for (Resource resource : access.resources()) {
      Op writer = lastWriter.get(resource);
      if (writer != null) {
        before.add(writer);
      }
      List<Op> readers = readersSinceWrite.computeIfAbsent(resource, unused -> new ArrayList<>());
      if (access.writes(resource)) {
        before.addAll(readers);
        readers.clear();
        lastWriter.put(resource, op);
      } else {
        readers.add(op);
      }
    }
    return before;
  }
}
