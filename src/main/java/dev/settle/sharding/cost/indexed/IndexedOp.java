package dev.settle.sharding.cost.indexed;

import dev.settle.graph.sharding.Geometry;
import dev.settle.sharding.cost.indexed.Split.Kind;
import dev.settle.sharding.cost.layout.Layout;
import dev.settle.sharding.cost.layout.Parts;
import dev.settle.sharding.cost.layout.Tensor;
import dev.settle.sharding.cost.layout.Trace;
import dev.settle.sharding.cost.layout.Transfer;
import dev.settle.sharding.support.Saturating;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * Partitions a gather or a scatter. XLA takes the cheapest {@link Split}, and partitions the
 * smaller op within each group of devices in the same way. Each level uses up a kind of dimension.
 * When no split is left, the tensors are replicated within the group.
 */
public final class IndexedOp {
  /** XLA compares the largest buffer first, and then the traffic. */
  private record Cost(long memory, long traffic) {
    static final Comparator<Cost> ORDER =
        Comparator.comparingLong(Cost::memory).thenComparingLong(Cost::traffic);
  }

  private final Splits splits;
  private final boolean isGather;
  private final boolean splitsIndices;

  private IndexedOp(Splits splits, boolean isGather, boolean splitsIndices) {
    this.splits = splits;
    this.isGather = isGather;
    this.splitsIndices = splitsIndices;
  }

  /** Returns the result of a gather, in the layout of {@link Operands#slices}. */
  public static Tensor gather(Geometry.Gather gather, Operands op) {
    Splits splits = new Splits(gather.indexing(), op);
    return new IndexedOp(splits, true, true).partition(op, op.slices().layout());
  }

  /** Returns the result of a scatter, in the layout {@code wanted}. */
  public static Tensor scatter(Geometry.Scatter scatter, Operands op, Layout wanted) {
    Tensor indices = op.indices();
    Layout given = indices.layout();
    // Uneven shards of indices are cut afresh, to pad them with an index that is out of range.
    if (Saturating.multiply(indices.tileBytes(), given.tiles()) != indices.bytes()) {
      indices = indices.replicate().as(given);
    }
    return new IndexedOp(new Splits(scatter.indexing(), op), false, scatter.reduces())
        .partition(new Operands(op.operand(), indices, op.slices()), wanted);
  }

  private Tensor partition(Operands op, Layout wanted) {
    Optional<Split> best = splits.find(Kind.BATCH, op).or(() -> cheapest(op, wanted));
    if (best.isEmpty()) {
      return replicated(op).convert(wanted);
    }
    return apply(best.get(), op, piece -> partition(piece, result(piece).layout())).convert(wanted);
  }

  private Optional<Split> cheapest(Operands op, Layout wanted) {
    return List.of(Kind.WINDOW, Kind.ROWS, Kind.INDICES).stream()
        .filter(kind -> kind != Kind.INDICES || allowsIndices(op))
        .flatMap(kind -> splits.find(kind, op).stream())
        .min(Comparator.comparing(split -> cost(split, op, wanted), Cost.ORDER));
  }

  /** A scatter can take a division of its indices from its updates, but a gather cannot. */
  private boolean allowsIndices(Operands op) {
    return splitsIndices && !(isGather && op.indices().layout().isReplicated());
  }

  /**
   * Converts the tensors for a split, has {@code inner} run in each group, and joins the groups.
   */
  private Tensor apply(Split split, Operands op, Function<Operands, Tensor> inner) {
    Tensor operand = op.operand().convert(split.operand());
    Tensor indices = op.indices().convert(split.indices());
    Tensor slices = isGather ? op.slices().as(split.slices()) : op.slices().convert(split.slices());
    if (split.kind() == Kind.ROWS) {
      // Each group subtracts its first row, so these indices are not those that other ops convert.
      indices = indices.as(split.indices());
    }
    Operands whole = new Operands(operand, indices, slices);
    Tensor piece =
        inner.apply(
            new Operands(
                operand.within(split.group()),
                indices.within(split.group()),
                slices.within(split.group())));
    Tensor joined = piece.as(result(whole).shape(), result(whole).layout());
    if (isGather && split.kind() == Kind.ROWS) {
      // A mask zeroes the rows that a group does not hold, so a sum leaves the right one.
      Tensor mask = indices.mask().convert(splits.indicesFor(split.slices()));
      return joined
          .computed(joined.layout(), List.of(joined, mask))
          .allReduce(split.operand(), splits.rows());
    }
    if (!isGather && split.kind() == Kind.INDICES) {
      return joined.allReduce(split.indices(), splits.listing());
    }
    return joined;
  }

  private Tensor replicated(Operands op) {
    Tensor operand = op.operand().replicate();
    Tensor indices = op.indices().replicate();
    Layout whole = operand.layout().replicated(result(op).rank());
    return result(op)
        .computed(
            whole,
            isGather
                ? List.of(operand, indices)
                : List.of(operand, indices, op.slices().replicate()));
  }

  /** Returns the tensor whose shape the result has. */
  private Tensor result(Operands op) {
    return isGather ? op.slices() : op.operand();
  }

  /** Tries a split on copies. Like XLA, it supposes that nothing is split within the groups. */
  private Cost cost(Split split, Operands op, Layout wanted) {
    Trace scratch = new Trace();
    long[] memory = {0};
    Function<Operands, Tensor> unsplit =
        piece -> {
          memory[0] = piece.operand().bytes() + piece.indices().bytes() + piece.slices().bytes();
          return replicated(piece).convert(result(piece).layout());
        };
    Tensor result = apply(split, op.copyTo(scratch), unsplit).convert(wanted);
    long traffic = 0;
    for (Trace.Entry entry : scratch.neededBy(List.of(result))) {
      Cost step = costOf(entry.transfer());
      memory[0] = Math.max(memory[0], step.memory);
      traffic += step.traffic;
    }
    return new Cost(memory[0], traffic);
  }

  private static Cost costOf(Transfer transfer) {
    long bytes = transfer.bytes();
    long own = bytes / Parts.count(transfer.parts());
    return switch (transfer.kind()) {
      case ALL_REDUCE -> new Cost(bytes, 2 * bytes);
      case ALL_GATHER -> new Cost(bytes + own, bytes - own);
      case ALL_TO_ALL -> new Cost(2 * bytes, bytes - own);
      default -> new Cost(2 * bytes, bytes);
    };
  }
}
