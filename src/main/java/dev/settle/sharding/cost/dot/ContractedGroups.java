package dev.settle.sharding.cost.dot;

import dev.settle.lattice.sharding.Axis;
import dev.settle.sharding.cost.layout.Layout;
import dev.settle.sharding.cost.layout.Parts;
import dev.settle.sharding.cost.layout.Tensor;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Gives each shard of the contracted dimensions to a group, and adds up the groups' products. */
final class ContractedGroups {
  private final Product product;
  private final boolean inPlace;
  private final Operand left;
  private final Operand right;

  ContractedGroups(Product product, boolean inPlace) {
    this.product = product;
    this.inPlace = inPlace;
    left = product.left();
    right = product.right();
  }

  Optional<Tensor> partition() {
    if (left.contractedShards() == 1 || right.contractedShards() == 1) {
      return Optional.empty();
    }
    int[] all = IntStream.range(0, left.contracted.length).toArray();
    Optional<Tensor> solved =
        left.contractedShards() == right.contractedShards() ? solve(all) : Optional.empty();
    return solved.or(() -> solve(IntStream.of(all).filter(this::isDividedAlike).toArray()));
  }

  private boolean isDividedAlike(int position) {
    long shards = left.layout().shards(left.contracted[position]);
    return shards > 1 && shards == right.layout().shards(right.contracted[position]);
  }

  /** Groups on some of the contracted dimensions. The operand with the larger tile stays. */
  private Optional<Tensor> solve(int[] positions) {
    if (positions.length == 0) {
      return Optional.empty();
    }
    int[] ofLeft = IntStream.of(positions).map(i -> left.contracted[i]).toArray();
    int[] ofRight = IntStream.of(positions).map(i -> right.contracted[i]).toArray();
    boolean leftStays = left.tensor.tileBytes() > right.tensor.tileBytes();
    Layout forLeft = leftStays ? left.layout() : follow(left, ofLeft, right, ofRight);
    Layout forRight = leftStays ? follow(right, ofRight, left, ofLeft) : right.layout();
    if (inPlace && !(forLeft.equals(left.layout()) && forRight.equals(right.layout()))) {
      return Optional.empty();
    }
    return Optional.of(sumGroups(left.convert(forLeft), right.convert(forRight), ofLeft));
  }

  private static Layout follow(Operand side, int[] dimensions, Operand model, int[] ofModel) {
    Layout retiled = Product.retiled(side.layout(), dimensions, model.layout(), ofModel);
    List<Axis> group = model.layout().parts(ofModel);
    return retiled.aligned(retiled.parts(dimensions), model.layout(), group, false);
  }

  private Tensor sumGroups(Operand a, Operand b, int[] ofLeft) {
    List<Axis> group = a.layout().parts(ofLeft);
    Layout outer = summedLayout(a, b, group);
    int[] scattered =
        IntStream.range(0, outer.rank())
            .filter(d -> !outer.parts(d).isEmpty() && group.containsAll(outer.parts(d)))
            .toArray();
    UnaryOperator<Tensor> sum =
        scattered.length == 0
            ? partial -> product.sum(partial, a.layout(), ofLeft)
            : partial -> scatter(partial, outer, scattered, group);
    UnaryOperator<Tensor> finish = partial -> product.finish().apply(sum.apply(partial));
    return product.inGroups(a.within(group), b.within(group), outer, group, finish);
  }

  /** A reduce-scatter, which XLA's partitioner writes as an all-reduce and a slice. */
  private Tensor scatter(Tensor partial, Layout outer, int[] scattered, List<Axis> group) {
    long[] piece = Tensor.shapeWithin(partial.shape(), outer, group);
    Tensor sliced = product.sum(partial, outer, scattered).as(piece, partial.layout());
    boolean isComplete = Parts.sameSet(outer.parts(scattered), group);
    return isComplete ? sliced : product.sum(sliced, outer, outer.rank());
  }

  /** Returns the layout that the sum is left in, before it is converted to the wanted one. */
  private Layout summedLayout(Operand a, Operand b, List<Axis> group) {
    long groups = Parts.count(group);
    Layout wanted = product.layout();
    Layout layout = wanted.copies() % groups == 0 ? wanted : coarsened(a, b, group);
    if (layout.isReplicated()) {
      return layout;
    }
    if (layout.copies() % groups == 0) {
      return layout.aligned(Parts.major(layout.spare(), groups), a.layout(), group, true);
    }
    if (layout.dimensionsWith(group).isPresent()) {
      return layout;
    }
    return Stream.of(a.inResult(a.free), b.inResult(b.free), a.inResult(a.batch))
        .filter(dimensions -> layout.shards(dimensions) == groups)
        .findFirst()
        .map(dimensions -> layout.aligned(layout.parts(dimensions), a.layout(), group, false))
        .orElse(layout.replicated(layout.rank()));
  }

  /** If only one side is divided within a group, its layout serves where slicing can finish. */
  private Layout coarsened(Operand a, Operand b, List<Axis> group) {
    Layout wanted = product.layout();
    boolean leftIsWhole = a.layout().within(group).isReplicated();
    if (leftIsWhole == b.layout().within(group).isReplicated()) {
      return wanted;
    }
    Layout natural = (leftIsWhole ? b : a).toResult(wanted.rank());
    return wanted.refines(natural) ? natural : wanted;
  }
}
