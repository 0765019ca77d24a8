package dev.settle.dataflow.control;

import dev.settle.graph.Op;
import dev.settle.graph.Value;
import dev.settle.graph.algo.UnionFind;
import dev.settle.graph.flow.Flow;
import dev.settle.graph.flow.FlowEdge.Carry;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.eclipse.collections.impl.map.mutable.primitive.IntObjectHashMap;
import org.eclipse.collections.impl.map.mutable.primitive.ObjectIntHashMap;

/**
 * Says whether a value that an op's flow edges deliver depends on which path through the op is
 * taken.
 */
public final class CarriedValues {
  /**
   * A target, as it is set by the op itself or else by the terminators of the code that it runs.
   */
  private record Way(Value target, boolean isFromOp) {}

  private final Flow.Declared flow;
  private final ObjectIntHashMap<Value> targets = new ObjectIntHashMap<>();
  private final Set<Value> withSeveralSources = new HashSet<>();
  private final Set<Value> withAlternatives = new HashSet<>();

  /** Targets that are carried to each other form a group, which other values feed. */
  private final UnionFind groups;

  private final IntObjectHashMap<Value> firstFeeds = new IntObjectHashMap<>();
  private final BitSet varying = new BitSet();

  public CarriedValues(Flow.Declared flow) {
    this.flow = flow;
    List<Carry> carries = flow.carries();
    carries.forEach(carry -> targets.getIfAbsentPut(carry.target(), targets.size()));
    groups = new UnionFind(targets.size());
    Map<Value, Value> firstSources = new HashMap<>();
    Map<Way, Value> firstByWay = new HashMap<>();
    for (Carry carry : carries) {
      Value source = carry.source();
      if (firstSources.computeIfAbsent(carry.target(), unused -> source) != source) {
        withSeveralSources.add(carry.target());
      }
      Way way = new Way(carry.target(), carry.from() == flow.op());
      if (firstByWay.computeIfAbsent(way, unused -> source) != source) {
        withAlternatives.add(carry.target());
      }
      if (targets.containsKey(source) && group(source) != group(carry.target())) {
        groups.union(group(source), group(carry.target()));
      }
    }
    carries.stream().filter(carry -> !targets.containsKey(carry.source())).forEach(this::feed);
    flow.derived().forEach(target -> varying.set(group(target)));
  }

  private int group(Value target) {
    return groups.find(targets.get(target));
  }

  private void feed(Carry carry) {
    int group = group(carry.target());
    if (firstFeeds.getIfAbsentPut(group, carry.source()) != carry.source()) {
      varying.set(group);
    }
  }

  /** Returns whether different values are carried to a target. */
  public boolean hasSeveralSources(Value target) {
    return withSeveralSources.contains(target);
  }

  /** Is {@link #hasSeveralSources}, except for a loop's one initial value and one next value. */
  public boolean hasAlternatives(Value target) {
    return withAlternatives.contains(target);
  }

  /** Returns whether a target is, on every path, a copy of one value from outside the op. */
  public boolean isInvariant(Value target) {
    if (!targets.containsKey(target) || !flow.unknownExits().isEmpty()) {
      return false;
    }
    Value feed = firstFeeds.get(group(target));
    if (feed == null || varying.get(group(target))) {
      return false;
    }
    Op maker = feed.owner();
    return !maker.isWithin(flow.op())
        && flow.callees().stream().noneMatch(it -> maker.isWithin(it.op()));
  }
}
