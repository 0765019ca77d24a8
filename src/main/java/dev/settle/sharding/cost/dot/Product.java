package dev.settle.sharding.cost.dot;

import dev.settle.lattice.sharding.Axis;
import dev.settle.sharding.cost.layout.Layout;
import dev.settle.sharding.cost.layout.Parts;
import dev.settle.sharding.cost.layout.Tensor;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * A product of two tensors on a group of devices. XLA first looks for one kind of dimension that
 * spans all the devices. Otherwise it divides the devices into groups, by batch, free or contracted
 * dimensions in that order, and solves the smaller product within a group. Each level uses up a
 * part of the mesh, so the recursion is shallow.
 *
 * @param result gives the shape and the wanted layout of the result
 * @param unreduced the parts of the mesh along which the result stays a partial sum
 * @param finish what the levels above do to each device's own product, such as an all-reduce
 * @param special a method that is tried first at each level, such as a convolution's own
 */
public record Product(
    Operand left,
    Operand right,
    Tensor result,
    List<Axis> unreduced,
    UnaryOperator<Tensor> finish,
    Function<Product, Optional<Tensor>> special) {
  /** Returns a product on all the devices, with no special method. */
  public static Product of(Operand left, Operand right, Tensor result, List<Axis> unreduced) {
    return new Product(
        left, right, result, unreduced, UnaryOperator.identity(), product -> Optional.empty());
  }

  /** Returns the result, in its wanted layout. */
  public Tensor partition() {
    return search(true)
        .or(() -> search(false))
        .orElseGet(() -> multiply(likeResult(left), likeResult(right), layout()));
  }

  /**
   * Tries XLA's methods in order.
   *
   * @param inPlace whether groups may be formed only where the operands' devices already agree
   */
  private Optional<Tensor> search(boolean inPlace) {
    return special
        .apply(this)
        .or(() -> new WholeMesh(this, false).partition())
        .or(() -> new BatchGroups(this, inPlace).partition())
        .or(() -> FreeGroups.partition(this, inPlace))
        .or(() -> new ContractedGroups(this, inPlace).partition())
        .or(this::withoutCopies)
        .or(() -> new WholeMesh(this, true).partition());
  }

  private Optional<Tensor> withoutCopies() {
    boolean applies =
        left.layout().isReplicated()
            && right.layout().isReplicated()
            && layout().isPartiallyReplicated();
    List<Axis> group = layout().spare();
    return applies
        ? Optional.of(inGroups(left.within(group), right.within(group), layout(), group))
        : Optional.empty();
  }

  Layout layout() {
    return result.layout();
  }

  Operand likeResult(Operand side) {
    return side.convert(side.likeResult(layout()));
  }

  /** Returns the result in the layout {@code held}, as each device multiplies its own tiles. */
  Tensor multiply(Operand a, Operand b, Layout held) {
    return finish.apply(local(a, b)).as(result.shape(), held);
  }

  /** Returns one device's product, as a tensor of its own. */
  Tensor local(Operand a, Operand b) {
    long[] tile = result.shape();
    a.shapeResult(tile);
    b.shapeResult(tile);
    Layout whole = layout().replicated(tile.length);
    return result.computed(whole, List.of(a.tensor, b.tensor)).as(tile, whole);
  }

  /** Adds up partial products along some dimensions of a layout, except where they may stay. */
  Tensor sum(Tensor partial, Layout source, int... dimensions) {
    List<Axis> kept = Parts.without(unreduced, Parts.without(unreduced, source.parts(dimensions)));
    return partial.allReduce(source.within(kept), dimensions);
  }

  /** Solves the product within groups, and converts its result from {@code outer}. */
  Tensor inGroups(Operand innerLeft, Operand innerRight, Layout outer, List<Axis> group) {
    return inGroups(innerLeft, innerRight, outer, group, finish);
  }

  Tensor inGroups(
      Operand innerLeft,
      Operand innerRight,
      Layout outer,
      List<Axis> group,
      UnaryOperator<Tensor> innerFinish) {
    Tensor inner = result.as(outer).within(group);
    Tensor solved =
        new Product(innerLeft, innerRight, inner, unreduced, innerFinish, special).partition();
    return solved.as(result.shape(), outer).convert(layout());
  }

  /** Returns a layout with the devices in the same order, and some counts taken from another. */
  static Layout retiled(Layout layout, int[] dimensions, Layout model, int[] modelDimensions) {
    long[] counts = layout.shardCounts();
    for (int i = 0; i < dimensions.length; i++) {
      counts[dimensions[i]] = model.shards(modelDimensions[i]);
    }
    return layout.retiled(counts);
  }
}
