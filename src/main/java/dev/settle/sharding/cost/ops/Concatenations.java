package dev.settle.sharding.cost.ops;

import dev.settle.graph.sharding.FactorKind;
import dev.settle.lattice.sharding.Axes;
import dev.settle.lattice.sharding.Axis;
import dev.settle.sharding.cost.layout.Layout;
import dev.settle.sharding.cost.layout.Parts;
import dev.settle.sharding.cost.layout.Tensor;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Partitions a concatenation. If its tensors are divided differently, Shardy first picks one way.
 */
final class Concatenations {
  /** Axes that some tensor has at the major end of a dimension. */
  private record Offer(int dimension, Axes axes) {}

  private final PartitionedOp site;
  private final int joined;

  private Concatenations(PartitionedOp site, int joined) {
    this.site = site;
    this.joined = joined;
  }

  static List<Tensor> partition(PartitionedOp given, int joined) {
    Layout wanted = given.result().layout();
    boolean agree = given.operands().stream().allMatch(operand -> operand.layout().equals(wanted));
    PartitionedOp site = agree ? given : given.in(new Concatenations(given, joined).commonLayout());
    return Rotations.partition(site, joined)
        .map(List::of)
        .orElseGet(() -> WholeDimensions.partition(site, joined));
  }

  /** Takes the offers that the most elements support, as long as their axes are free. */
  private Layout commonLayout() {
    Map<Offer, Double> support = support();
    List<Axes> chosen = new ArrayList<>(Collections.nCopies(site.result().rank(), Axes.NONE));
    Comparator<Offer> byMerit =
        Comparator.comparing((Offer offer) -> support.get(offer))
            .thenComparing(offer -> offer.dimension != joined)
            .thenComparing(
                offer -> usable(offer, chosen).shards() / chosen.get(offer.dimension).shards())
            .thenComparing(Offer::dimension)
            .thenComparing(offer -> usable(offer, chosen).size())
            .thenComparing(offer -> offer.axes.toString());
    while (!support.isEmpty()) {
      Offer best = Collections.max(support.keySet(), byMerit);
      chosen.set(best.dimension, usable(best, chosen));
      support.keySet().removeIf(offer -> !extendsChoice(offer, chosen));
    }
    int factor = site.rule().factorAt(0, joined, 0);
    if (site.rule().factor(factor).kind() == FactorKind.NEED_REPLICATION) {
      spread(chosen.set(joined, Axes.NONE), chosen);
    }
    return site.result().layout().with(chosen.stream().map(Parts::of).toList());
  }

  /** Returns each offer with the number of elements in the tensors that make it. */
  private Map<Offer, Double> support() {
    Map<Offer, Double> support = new LinkedHashMap<>();
    for (Tensor tensor :
        Stream.concat(site.operands().stream(), site.results().stream()).toList()) {
      for (int d = 0; d < tensor.rank(); d++) {
        Axes axes = Axes.of(tensor.layout().parts(d));
        for (int count = 1; count <= axes.size(); count++) {
          support.merge(new Offer(d, axes.take(count)), (double) tensor.elements(), Double::sum);
        }
      }
    }
    return support;
  }

  private static boolean extendsChoice(Offer offer, List<Axes> chosen) {
    Axes present = chosen.get(offer.dimension);
    Axes usable = usable(offer, chosen);
    return present.isPrefixOf(usable) && !present.equals(usable);
  }

  /** Cuts an offer at the first axis that another dimension has taken. */
  private static Axes usable(Offer offer, List<Axes> chosen) {
    int count = 0;
    while (count < offer.axes.size() && isFree(offer.axes.get(count), offer.dimension, chosen)) {
      count++;
    }
    return offer.axes.take(count);
  }

  private static boolean isFree(Axis axis, int dimension, List<Axes> chosen) {
    return IntStream.range(0, chosen.size())
        .noneMatch(d -> d != dimension && chosen.get(d).conflictsWith(axis));
  }

  /** Deals the axes of the joined dimension to the others, in order, as far as they divide them. */
  private void spread(Axes axes, List<Axes> chosen) {
    int next = 0;
    for (int d = 0; d < chosen.size(); d++) {
      while (d != joined
          && next < axes.size()
          && site.result().size(d) % (chosen.get(d).shards() * axes.get(next).size()) == 0) {
        chosen.set(d, chosen.get(d).concat(Axes.of(axes.get(next++))));
      }
    }
  }
}
