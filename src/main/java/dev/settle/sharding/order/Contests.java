package dev.settle.sharding.order;

import dev.settle.sharding.explain.Explainer;
import dev.settle.sharding.explain.Link;
import dev.settle.sharding.program.OpInstance;
import dev.settle.sharding.program.Program;
import dev.settle.sharding.program.Row;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jgrapht.alg.util.UnionFind;

/** Divides the values that depend on order into connected regions, and finds the cause of each. */
final class Contests {
  private final Program program;
  private final Map<Integer, Integer> witnesses;
  private final IntFunction<Explainer> explainOrder;
  private final Map<Integer, Explainer> others = new HashMap<>();
  private final Explainer actual;

  /**
   * Prepares to find contests.
   *
   * @param witnesses for each value that depends on order, the first order that changes it
   */
  Contests(Program program, Map<Integer, Integer> witnesses, IntFunction<Explainer> explainOrder) {
    this.program = program;
    this.witnesses = witnesses;
    this.explainOrder = explainOrder;
    this.actual = Explainer.of(program);
  }

  /** Returns one contest for each region that has some of the given rows. */
  List<Contest> among(List<Row> proven) {
    UnionFind<Integer> regions = regions();
    Map<Integer, List<Row>> rows = new LinkedHashMap<>();
    for (Row row : proven) {
      int value = row.values().detectIfNone(witnesses::containsKey, -1);
      rows.computeIfAbsent(regions.find(value), region -> new ArrayList<>()).add(row);
    }
    Map<Integer, BitSet> values = new HashMap<>();
    for (int value : witnesses.keySet()) {
      values.computeIfAbsent(regions.find(value), region -> new BitSet()).set(value);
    }
    List<Contest> contests = new ArrayList<>();
    rows.forEach(
        (region, decided) ->
            contests.add(cause(values.getOrDefault(region, new BitSet()), decided)));
    return contests;
  }

  private UnionFind<Integer> regions() {
    UnionFind<Integer> regions = new UnionFind<>(witnesses.keySet());
    for (OpInstance op : program.ops()) {
      if (op.rule().isPresent()) {
        unite(IntStream.range(0, op.tensorCount()).map(op::tensor), regions);
      }
    }
    for (int value : witnesses.keySet()) {
      unite(program.group(value).primitiveStream(), regions);
    }
    return regions;
  }

  private void unite(IntStream values, UnionFind<Integer> regions) {
    int[] members = values.filter(witnesses::containsKey).toArray();
    for (int member : members) {
      regions.union(members[0], member);
    }
  }

  /** The orders part at a value with two claims, which arrive from values that they agree on. */
  private Contest cause(BitSet region, List<Row> decided) {
    int order = region.stream().map(value -> witnesses.getOrDefault(value, 0)).min().orElseThrow();
    Explainer other = others.computeIfAbsent(order, explainOrder::apply);
    List<Row> rows = List.copyOf(decided);
    return region.stream()
        .filter(value -> witnesses.getOrDefault(value, 0) == order)
        .mapToObj(value -> at(value, other, rows))
        .max(Comparator.comparingInt(c -> weight(c.winner(), region) + weight(c.loser(), region)))
        .orElseThrow();
  }

  private static int weight(Optional<Link> claim, BitSet region) {
    boolean isFromOutside =
        claim.flatMap(Link::parent).filter(parent -> !region.get(parent.value())).isPresent();
    return (claim.isPresent() ? 3 : 0) + (isFromOutside ? 1 : 0);
  }

  private Contest at(int value, Explainer other, List<Row> decided) {
    return new Contest(
        value,
        program.row(value),
        actual.shardings().of(value),
        other.shardings().of(value),
        onlyIn(actual.links(value), other.links(value)),
        onlyIn(other.links(value), actual.links(value)),
        decided);
  }

  private static Optional<Link> onlyIn(List<Link> these, List<Link> those) {
    return these.stream()
        .filter(link -> those.stream().noneMatch(other -> isSamePlace(link, other)))
        .findFirst();
  }

  private static boolean isSamePlace(Link a, Link b) {
    return a.dimension() == b.dimension() && a.axis().equals(b.axis());
  }
}
