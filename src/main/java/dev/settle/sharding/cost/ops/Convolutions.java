package dev.settle.sharding.cost.ops;

import dev.settle.graph.sharding.Geometry.Convolution;
import dev.settle.graph.sharding.Slide;
import dev.settle.sharding.cost.dot.Operand;
import dev.settle.sharding.cost.dot.Product;
import dev.settle.sharding.cost.halo.SpatialConvolution;
import dev.settle.sharding.cost.layout.Layout;
import dev.settle.sharding.cost.layout.Tensor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;

/** Partitions a convolution as XLA does: as a product that has some dimensions of space besides. */
final class Convolutions {
  private enum Role {
    /** Tells groups of features apart. */
    BATCH,
    CONTRACTED,
    INPUT_FREE,
    KERNEL_FREE,
    SPACE
  }

  /** A dimension of the product, and its place in each of the three tensors, or -1. */
  private record Index(Role role, int input, int kernel, int output) {}

  private final Convolution geometry;
  private final List<Index> indices;

  private Convolutions(Convolution geometry, List<Index> indices) {
    this.geometry = geometry;
    this.indices = indices;
  }

  static Tensor partition(PartitionedOp site, Convolution geometry) {
    Convolutions op = new Convolutions(geometry, indices(geometry, site.operand(0)));
    Operand input = op.operand(site.operand(0), Index::input, Role.INPUT_FREE);
    Operand kernel = op.operand(site.operand(1), Index::kernel, Role.KERNEL_FREE);
    return new Product(
            input, kernel, site.result(), site.unreduced(), UnaryOperator.identity(), op::special)
        .partition();
  }

  private static List<Index> indices(Convolution geometry, Tensor image) {
    int[] input = geometry.input().toArray();
    int[] kernel = geometry.kernel().toArray();
    int[] output = geometry.output().toArray();
    Index batch = new Index(Role.INPUT_FREE, input[0], -1, output[0]);
    Index features = new Index(Role.CONTRACTED, input[1], kernel[1], -1);
    List<Index> indices = new ArrayList<>();
    if (geometry.featureGroups() > 1) {
      indices.addAll(List.of(batch, new Index(Role.BATCH, input[1], kernel[0], output[1])));
    } else if (geometry.batchGroups() > 1) {
      indices.addAll(List.of(features, new Index(Role.BATCH, input[0], kernel[0], output[1])));
    } else {
      indices.addAll(
          List.of(batch, features, new Index(Role.KERNEL_FREE, -1, kernel[0], output[1])));
    }
    for (int s = 2; s < input.length; s++) {
      Slide slide = geometry.window().get(s - 2);
      Slide whole = new Slide(image.size(input[s]), slide.stride(), 0, 0, 1, 1);
      if (slide.equals(whole)) {
        indices.add(new Index(Role.CONTRACTED, input[s], kernel[s], -1));
      } else if (slide.equals(Slide.IDENTITY)) {
        indices.add(new Index(Role.INPUT_FREE, input[s], -1, output[s]));
      } else {
        indices.add(new Index(Role.SPACE, input[s], kernel[s], output[s]));
      }
    }
    return indices;
  }

  private Operand operand(Tensor tensor, ToIntFunction<Index> side, Role free) {
    int[] inResult = new int[tensor.rank()];
    Arrays.fill(inResult, -1);
    for (Index index : indices) {
      if (index.role == Role.BATCH || index.role == free) {
        inResult[side.applyAsInt(index)] = index.output;
      }
    }
    return new Operand(
        tensor,
        dimensions(Role.BATCH, side),
        dimensions(Role.CONTRACTED, side),
        dimensions(free, side),
        inResult);
  }

  private int[] dimensions(Role role, ToIntFunction<Index> side) {
    return indices.stream().filter(index -> index.role == role).mapToInt(side).toArray();
  }

  /** Space is dealt with only once no contracted dimension is left to form groups of devices. */
  private Optional<Tensor> special(Product product) {
    Tensor input = product.left().tensor();
    Tensor kernel = product.right().tensor();
    Layout output = product.result().layout();
    boolean dividesSpace =
        input.layout().shards(dimensions(Role.SPACE, Index::input)) > 1
            || kernel.layout().shards(dimensions(Role.SPACE, Index::kernel)) > 1
            || output.shards(dimensions(Role.SPACE, Index::output)) > 1;
    boolean dividesContracted =
        input.layout().shards(dimensions(Role.CONTRACTED, Index::input)) > 1
            && kernel.layout().shards(dimensions(Role.CONTRACTED, Index::kernel)) > 1;
    SpatialConvolution op =
        new SpatialConvolution(geometry, input, kernel, product.result(), product.finish());
    if (geometry.featureGroups() == 1 && geometry.batchGroups() == 1) {
      return dividesSpace && !dividesContracted ? op.partition() : Optional.empty();
    }
    // XLA divides groups of features only if each has one input feature.
    if (geometry.featureGroups() > 1 && kernel.size(geometry.kernel().get(1)) > 1) {
      return Optional.of(op.withWholeImages());
    }
    long groups = output.shards(dimensions(Role.BATCH, Index::output));
    boolean dividesGroups =
        groups > 1
            && (input.layout().shards(dimensions(Role.BATCH, Index::input)) == groups
                || kernel.layout().shards(dimensions(Role.BATCH, Index::kernel)) == groups);
    return dividesGroups || dividesContracted
        ? op.partition()
        : op.partition().or(() -> Optional.of(op.withWholeImages()));
  }
}
