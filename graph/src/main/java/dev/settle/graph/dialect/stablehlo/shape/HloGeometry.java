package dev.settle.graph.dialect.stablehlo.shape;

import dev.settle.graph.Attribute;
import dev.settle.graph.Op;
import dev.settle.graph.Type;
import dev.settle.graph.Value;
import dev.settle.graph.shape.LiteralShapes;
import dev.settle.graph.shape.ShapeQuery;
import dev.settle.graph.sharding.Geometry;
import dev.settle.graph.sharding.Geometry.Indexing;
import dev.settle.graph.sharding.Slide;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.api.list.primitive.LongList;
import org.eclipse.collections.api.list.primitive.MutableIntList;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.eclipse.collections.impl.list.mutable.primitive.LongArrayList;
import org.jspecify.annotations.Nullable;

/** Reads which elements a StableHLO or CHLO op reads, from its attributes. */
public final class HloGeometry {
  private static final Set<String> REDUCERS =
      Set.of(
          "stablehlo.add",
          "stablehlo.multiply",
          "stablehlo.minimum",
          "stablehlo.maximum",
          "stablehlo.and",
          "stablehlo.or");

  private HloGeometry() {}

  /** Returns the geometry of an op whose tensors have static shapes, if it has one. */
  public static Optional<Geometry> of(Op op) {
    return Optional.ofNullable(read(op));
  }

  private static @Nullable Geometry read(Op op) {
    return switch (op.name()) {
      case "stablehlo.slice" -> slice(op);
      case "stablehlo.pad" -> pad(op);
      case "stablehlo.reduce_window" -> new Geometry.ReduceWindow(pool(op));
      case "stablehlo.select_and_scatter" -> new Geometry.SelectAndScatter(pool(op));
      case "stablehlo.convolution" -> convolution(op);
      case "stablehlo.reverse" -> new Geometry.Reverse(ints(integers(op, "dimensions")));
      case "stablehlo.concatenate" -> new Geometry.Concatenate(dimension(op, "dimension"));
      case "stablehlo.sort" -> new Geometry.Sort(dimension(op, "dimension"));
      case "stablehlo.dynamic_slice" -> new Geometry.DynamicSlice();
      case "stablehlo.dynamic_update_slice" -> new Geometry.DynamicUpdate();
      case "stablehlo.gather" -> gather(op);
      case "stablehlo.scatter" -> scatter(op);
      case "stablehlo.fft" -> fourier(op);
      case "stablehlo.cholesky", "stablehlo.triangular_solve" -> new Geometry.Matrices();
      case "stablehlo.rng_bit_generator", "chlo.top_k" -> new Geometry.Unpartitioned();
      default -> null;
    };
  }

  private static Geometry slice(Op op) {
    LongList shape = shape(op.operand(0));
    List<Slide> window = new ArrayList<>();
    for (int d = 0; d < shape.size(); d++) {
      long low = -entry(op, "start_indices", d, 0);
      long high = entry(op, "limit_indices", d, shape.get(d)) - shape.get(d);
      window.add(new Slide(1, entry(op, "strides", d, 1), low, high, 1, 1));
    }
    return new Geometry.Slice(window);
  }

  private static Geometry pad(Op op) {
    List<Slide> window = new ArrayList<>();
    for (int d = 0; d < shape(op.operand(0)).size(); d++) {
      long low = entry(op, "edge_padding_low", d, 0);
      long high = entry(op, "edge_padding_high", d, 0);
      window.add(new Slide(1, 1, low, high, entry(op, "interior_padding", d, 0) + 1, 1));
    }
    return new Geometry.Pad(window);
  }

  private static List<Slide> pool(Op op) {
    List<Slide> window = new ArrayList<>();
    for (int d = 0; d < shape(op.operand(0)).size(); d++) {
      long size = entry(op, "window_dimensions", d, 1);
      window.add(slide(op, d, size, "base_dilations", "window_dilations"));
    }
    return window;
  }

  private static Slide slide(Op op, int d, long size, String ofInput, String ofWindow) {
    long[] padding =
        op.attributes()
            .get("padding", Attribute.Dense.class)
            .map(pairs -> LiteralShapes.integers(pairs, 2 * d + 2))
            .orElse(new long[0]);
    padding = Arrays.copyOf(padding, 2 * d + 2);
    return new Slide(
        size,
        entry(op, "window_strides", d, 1),
        padding[2 * d],
        padding[2 * d + 1],
        entry(op, ofInput, d, 1),
        entry(op, ofWindow, d, 1));
  }

  private static @Nullable Geometry convolution(Op op) {
    ConvolutionLayout layout = ConvolutionLayout.of(op).orElse(null);
    if (layout == null) {
      return null;
    }
    IntList kernel = order(layout.kernel(), "o", "i");
    List<Slide> window = new ArrayList<>();
    for (int d = 0; d < kernel.size() - 2; d++) {
      long size = shape(op.operand(1)).get(kernel.get(d + 2));
      window.add(slide(op, d, size, "lhs_dilation", "rhs_dilation"));
    }
    return new Geometry.Convolution(
        order(layout.input(), "b", "f"),
        kernel,
        order(layout.output(), "b", "f"),
        window,
        op.attributes().integer("feature_group_count").orElse(1),
        op.attributes().integer("batch_group_count").orElse(1));
  }

  /** Returns where a layout such as {@code b, 0, 1, f} has two roles, and then 0, 1 and so on. */
  private static IntList order(List<String> roles, String first, String second) {
    MutableIntList order = IntArrayList.newListWith(roles.indexOf(first), roles.indexOf(second));
    for (int d = 0; d < roles.size() - 2; d++) {
      order.add(roles.indexOf(Integer.toString(d)));
    }
    if (order.contains(-1)) {
      throw new IllegalArgumentException(roles + " is no layout of a convolution");
    }
    return order;
  }

  private static Geometry gather(Op op) {
    DimensionNumbers numbers = DimensionNumbers.of(op, "dimension_numbers");
    return new Geometry.Gather(
        new Indexing(
            ints(numbers.axes("start_index_map")),
            (int) numbers.axis("index_vector_dim"),
            ints(numbers.axes("operand_batching_dims")),
            ints(numbers.axes("start_indices_batching_dims")),
            kept(op, numbers.axes("collapsed_slice_dims", "operand_batching_dims")),
            ints(numbers.axes("offset_dims")),
            LongArrayList.newListWith(integers(op, "slice_sizes"))));
  }

  private static Geometry scatter(Op op) {
    DimensionNumbers numbers = DimensionNumbers.of(op, "scatter_dimension_numbers");
    IntList kept = kept(op, numbers.axes("inserted_window_dims", "input_batching_dims"));
    IntList window = ints(numbers.axes("update_window_dims"));
    LongList updates = shape(op.operand(op.operandCount() - 1));
    long[] sizes = new long[shape(op.operand(0)).size()];
    Arrays.fill(sizes, 1);
    kept.forEachWithIndex((d, i) -> sizes[d] = updates.get(window.get(i)));
    List<Op> body = op.region(0).entry().ops();
    return new Geometry.Scatter(
        new Indexing(
            ints(numbers.axes("scatter_dims_to_operand_dims")),
            (int) numbers.axis("index_vector_dim"),
            ints(numbers.axes("input_batching_dims")),
            ints(numbers.axes("scatter_indices_batching_dims")),
            kept,
            window,
            LongArrayList.newListWith(sizes)),
        body.size() == 2 && REDUCERS.contains(body.get(0).name()));
  }

  private static Geometry fourier(Op op) {
    String type = op.attributes().get("fft_type").map(Object::toString).orElse("");
    return new Geometry.Fourier(integers(op, "fft_length").length, !type.contains("RFFT"));
  }

  /** Returns the dimensions of the first operand that are not dropped. */
  private static IntList kept(Op op, long[] dropped) {
    IntList gone = ints(dropped);
    return IntArrayList.newListWith(
        IntStream.range(0, shape(op.operand(0)).size()).filter(d -> !gone.contains(d)).toArray());
  }

  /** A negative dimension counts from the end, and one that is left out is the last. */
  private static int dimension(Op op, String attribute) {
    int rank = Math.max(1, shape(op.result(0)).size());
    return Math.floorMod(op.attributes().integer(attribute).orElse(-1), rank);
  }

  private static long entry(Op op, String attribute, int index, long byDefault) {
    long[] listed = integers(op, attribute);
    return index < listed.length ? listed[index] : byDefault;
  }

  private static long[] integers(Op op, String attribute) {
    return ShapeQuery.integers(op.attributes(), attribute);
  }

  private static IntList ints(long[] dimensions) {
    return IntArrayList.newListWith(Arrays.stream(dimensions).mapToInt(d -> (int) d).toArray());
  }

  private static LongList shape(Value value) {
    LongList shape = value.type() instanceof Type.Tensor tensor ? tensor.shape() : null;
    return shape == null ? new LongArrayList() : shape;
  }
}
