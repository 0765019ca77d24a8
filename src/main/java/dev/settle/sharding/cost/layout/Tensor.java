package dev.settle.sharding.cost.layout;

import dev.settle.lattice.sharding.Axis;
import dev.settle.sharding.support.Saturating;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A value in one layout, as a node of the partitioned program. It knows the tensors that it is made
 * from, so a collective counts only if the program's results depend on it.
 */
public final class Tensor {
  private final int value;
  private final long[] shape;
  private final int bits;
  private final Layout layout;
  final Trace trace;
  final List<Tensor> inputs;
  boolean isNeeded;
  private boolean isUniform;
  private @Nullable Map<Layout, Tensor> conversions;
  private @Nullable Map<Object, Tensor> derived;

  Tensor(Trace trace, int value, long[] shape, int bits, Layout layout, List<Tensor> inputs) {
    this.trace = trace;
    this.value = value;
    this.shape = shape;
    this.bits = bits;
    this.layout = layout;
    this.inputs = inputs;
  }

  /** Returns the number of the value whose data it holds. */
  public int value() {
    return value;
  }

  /** Returns its layout. */
  public Layout layout() {
    return layout;
  }

  /** Returns the number of dimensions. */
  public int rank() {
    return shape.length;
  }

  /** Returns the size of a dimension of the whole tensor. */
  public long size(int dimension) {
    return shape[dimension];
  }

  /** Returns the shape of the whole tensor. */
  public long[] shape() {
    return shape.clone();
  }

  /** Returns the shape of one device's tile. */
  public long[] tileShape() {
    return layout.tileShape(shape);
  }

  /** Returns the number of elements of the whole tensor. */
  public long elements() {
    return product(shape);
  }

  /** Returns the bytes of the whole tensor. */
  public long bytes() {
    return bytesOf(shape);
  }

  /** Returns the bytes of one device's tile. */
  public long tileBytes() {
    return bytesOf(tileShape());
  }

  /** Returns the bytes of an array with this tensor's type of element. */
  public long bytesOf(long... array) {
    return Saturating.multiply(product(array), bits) / Byte.SIZE;
  }

  private static long product(long[] sizes) {
    long product = 1;
    for (long size : sizes) {
      product = Saturating.multiply(product, size);
    }
    return product;
  }

  /** Notes that all its elements are equal, so that each device can make any tile by itself. */
  public void markUniform() {
    isUniform = true;
  }

  /** Returns whether it is {@linkplain #markUniform marked} as having equal elements. */
  public boolean isUniform() {
    return isUniform;
  }

  /** Returns the tensor in another layout. Equal conversions are shared, and can be undone free. */
  public Tensor convert(Layout target) {
    if (layout.equals(target)) {
      return this;
    }
    trace.conversions++;
    Tensor known = conversions().get(target);
    if (known != null) {
      return known;
    }
    Trace.Conversion outer = trace.conversion;
    trace.conversion = outer == null ? new Trace.Conversion(value, layout, target) : outer;
    Tensor converted = isUniform ? as(target) : Conversions.convert(this, target);
    trace.conversion = outer;
    converted.isUniform = isUniform;
    converted.remember(this);
    remember(converted);
    return converted;
  }

  /** Returns the collectives that a conversion would take, if none were shared. Records nothing. */
  public List<Transfer> stepsTo(Layout target) {
    return Trace.tryOut(shape, bits, layout, target);
  }

  /** Returns the tensor, whole on every device. */
  public Tensor replicate() {
    return convert(layout.replicated(rank()));
  }

  /** Notes that {@code other} holds the same data, so that converting to its layout is free. */
  public void remember(Tensor other) {
    conversions().put(other.layout, other);
  }

  private Map<Layout, Tensor> conversions() {
    if (conversions == null) {
      conversions = new HashMap<>();
    }
    return conversions;
  }

  /** Returns what {@code make} makes of this tensor. Users with equal keys share one result. */
  public Tensor shared(Object key, Supplier<Tensor> make) {
    if (derived == null) {
      derived = new HashMap<>();
    }
    return derived.computeIfAbsent(key, absent -> make.get());
  }

  /** Returns a tensor of booleans that each device computes from its tile of this one. */
  public Tensor mask() {
    return new Tensor(trace, value, shape, Byte.SIZE, layout, List.of(this));
  }

  /** Returns a like tensor with no inputs in another trace, to try a plan out on. */
  public Tensor copyTo(Trace scratch) {
    return scratch.tensor(value, shape, bits, layout, List.of());
  }

  /** Returns the piece that each group of devices holds, if {@code group} tells groups apart. */
  public Tensor within(List<Axis> group) {
    return shared(group, () -> as(shapeWithin(shape, layout, group), layout.within(group)));
  }

  /** Returns the shape of the piece that {@link #within} gives. */
  public static long[] shapeWithin(long[] shape, Layout layout, List<Axis> group) {
    Layout inside = layout.within(group);
    long[] piece = new long[shape.length];
    for (int d = 0; d < piece.length; d++) {
      piece[d] = Parts.shardSize(shape[d], layout.shards(d) / inside.shards(d));
    }
    return piece;
  }

  /** Returns a tensor of this one's value and shape, made from the tiles of {@code sources}. */
  public Tensor computed(Layout next, List<Tensor> sources) {
    return new Tensor(trace, value, shape, bits, next, sources);
  }

  /** Returns a tensor in another layout that the devices make from this one with no collective. */
  public Tensor as(Layout next) {
    return as(shape, next);
  }

  /** Returns a tensor of another shape that the devices make from this one with no collective. */
  public Tensor as(long[] nextShape, Layout next) {
    return new Tensor(trace, value, nextShape, bits, next, List.of(this));
  }

  /**
   * Returns the tensor after a collective along some parts of the mesh. With no parts there is
   * none.
   *
   * @param bytes the size of the collective's result on one device
   */
  public Tensor after(CollectiveKind kind, List<Axis> parts, long bytes, Layout next) {
    Tensor result = as(next);
    if (!parts.isEmpty()) {
      trace.add(new Transfer(kind, List.copyOf(parts), bytes), result);
    }
    return result;
  }

  /** Returns the tensor after the partial results along {@code parts} have been combined. */
  public Tensor allReduce(List<Axis> parts) {
    return parts.isEmpty() ? this : after(CollectiveKind.ALL_REDUCE, parts, tileBytes(), layout);
  }

  /** Combines partial results as XLA does: once for each of some dimensions of {@code source}. */
  public Tensor allReduce(Layout source, int... dimensions) {
    Tensor result = this;
    for (int i = dimensions.length - 1; i >= 0; i--) {
      result = result.allReduce(source.parts(dimensions[i]));
    }
    return result;
  }

  @Override
  public String toString() {
    return Arrays.toString(shape) + layout;
  }
}
