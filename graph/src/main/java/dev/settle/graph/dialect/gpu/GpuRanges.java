package dev.settle.graph.dialect.gpu;

import dev.settle.graph.Attribute;
import dev.settle.graph.Attributes;
import dev.settle.graph.Op;
import dev.settle.graph.Trait;
import dev.settle.graph.Types;
import dev.settle.graph.Value;
import dev.settle.graph.dialect.gpu.Launch.Level;
import dev.settle.graph.fold.Fold;
import dev.settle.graph.fold.Folds;
import dev.settle.graph.fold.Scalars;
import dev.settle.graph.fold.Width;
import dev.settle.lattice.Interval;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;

/**
 * The ranges of a thread's ids and of the sizes of its launch, with the limits that MLIR assumes.
 */
final class GpuRanges {
  private static final long LARGEST_SIZE = 0xFFFF_FFFFL;
  private static final long LARGEST_CLUSTER = 8;
  private static final long LARGEST_SUBGROUP = 128;

  private static final List<String> AXES = List.of("#gpu<dim x>", "#gpu<dim y>", "#gpu<dim z>");

  private GpuRanges() {}

  /** Returns the fold of an op that gives an id or a size. */
  static Optional<Fold> ofQuery(String opName) {
    Function<Op, Interval> range =
        switch (opName) {
          case "gpu.thread_id" -> op -> id(op, knownSize(op, Level.THREADS).orElse(LARGEST_SIZE));
          case "gpu.block_id" -> op -> id(op, knownSize(op, Level.BLOCKS).orElse(LARGEST_SIZE));
          case "gpu.cluster_id", "gpu.subgroup_id" -> op -> id(op, LARGEST_SIZE);
          case "gpu.cluster_block_id" -> op -> id(op, LARGEST_CLUSTER);
          case "gpu.lane_id" -> op -> id(op, LARGEST_SUBGROUP);
          case "gpu.global_id" -> GpuRanges::globalId;
          case "gpu.block_dim" -> op -> size(op, Level.THREADS);
          case "gpu.grid_dim" -> op -> size(op, Level.BLOCKS);
          case "gpu.cluster_dim", "gpu.num_subgroups" -> op -> size(op, LARGEST_SIZE);
          case "gpu.cluster_dim_blocks" -> op -> size(op, LARGEST_CLUSTER);
          case "gpu.subgroup_size" -> op -> size(op, LARGEST_SUBGROUP);
          default -> null;
        };
    return Optional.ofNullable(range).map(Query::new);
  }

  private record Query(Function<Op, Interval> bound) implements Fold {
    /** The limits might not fit a type that is narrower than {@code index}. */
    @Override
    public Interval range(Value output, Width width, IntFunction<Interval> operands) {
      return output.type().equals(Types.INDEX) ? bound.apply(output.owner()) : Interval.ALL;
    }

    @Override
    public boolean readsDistantOps() {
      return true;
    }
  }

  private static Interval id(Op op, long count) {
    return new Interval(0, upperBound(op).orElse(count) - 1);
  }

  private static Interval size(Op op, long largest) {
    return new Interval(1, upperBound(op).orElse(largest));
  }

  private static Interval size(Op op, Level level) {
    return knownSize(op, level).map(Interval::of).orElseGet(() -> size(op, LARGEST_SIZE));
  }

  private static Interval globalId(Op op) {
    long threads = knownSize(op, Level.THREADS).orElse(LARGEST_SIZE);
    long blocks = knownSize(op, Level.BLOCKS).orElse(LARGEST_SIZE);
    if (threads > Long.MAX_VALUE / blocks) {
      return upperBound(op).map(count -> id(op, count)).orElse(Interval.ALL);
    }
    return id(op, threads * blocks);
  }

  private static Optional<Long> upperBound(Op op) {
    return Optional.of(op.attributes().integer("upper_bound").orElse(0)).filter(it -> it > 0);
  }

  /** Returns the size along the op's axis, if the launch or the function around it states one. */
  private static Optional<Long> knownSize(Op op, Level level) {
    int axis = AXES.indexOf(op.attributes().get("dimension").map(Attribute::toString).orElse(""));
    Optional<Op> holder = op.parent();
    while (holder.filter(it -> !it.is(GpuDialect.LAUNCH) && !it.has(Trait.FUNCTION)).isPresent()) {
      holder = holder.get().parent();
    }
    return holder
        .filter(it -> axis >= 0 && it.isRegistered())
        .flatMap(it -> statedSize(it, level, axis))
        .filter(it -> it > 0);
  }

  private static Optional<Long> statedSize(Op holder, Level level, int axis) {
    if (holder.is(GpuDialect.LAUNCH)) {
      Value size = new Launch(holder).sizes(level).get(axis).value();
      return Folds.literal(size).flatMap(Scalars::integer).map(BigInteger::longValue);
    }
    String name = level == Level.THREADS ? "known_block_size" : "known_grid_size";
    Attributes stated = holder.attributes();
    return stated
        .get(name, Attribute.IntArray.class)
        .filter(sizes -> holder.is(GpuDialect.FUNC))
        .or(() -> stated.get("gpu." + name, Attribute.IntArray.class))
        .filter(sizes -> axis < sizes.values().size())
        .map(sizes -> sizes.values().get(axis));
  }

  /** Bounds each id of a launch's body by its size. */
  record LaunchIds() implements Fold {
    @Override
    public Interval range(Value output, Width width, IntFunction<Interval> operands) {
      if (!(output instanceof Value.Argument)) {
        return Interval.ALL;
      }
      Launch launch = new Launch(output.owner());
      for (Level level : launch.levels()) {
        int axis = output.index() - level.firstId;
        if (axis >= 0 && axis < Launch.RANK) {
          return below(operands.apply(launch.sizes(level).get(axis).index()));
        }
      }
      return Interval.ALL;
    }

    /** A size that is negative here is a large one to the GPU. */
    private static Interval below(Interval size) {
      if (size.isEmpty()) {
        return Interval.EMPTY;
      }
      long largest = size.min() < 0 ? LARGEST_SIZE : Math.min(size.max(), LARGEST_SIZE);
      return new Interval(0, Math.max(largest - 1, 0));
    }
  }
}
