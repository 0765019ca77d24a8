package dev.settle.graph;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.eclipse.collections.api.list.primitive.ImmutableLongList;
import org.eclipse.collections.api.set.primitive.ImmutableIntSet;
import org.eclipse.collections.impl.factory.primitive.IntSets;
import org.eclipse.collections.impl.factory.primitive.LongLists;
import org.jspecify.annotations.Nullable;

/**
 * The parts of a tensor, vector or memref type. {@link #of} takes a type apart, and {@link #type}
 * puts one together that equals what the reader gives for the same text.
 *
 * @param shape the sizes, with {@link #DYNAMIC} for an unknown one, or null if the rank is unknown
 * @param scalable the dimensions of a vector that are written as {@code [4]}
 * @param layout a memref's {@code strided<...>} or {@code affine_map<...>}, or a tensor's encoding;
 *     empty for the default
 * @param memorySpace a memref's memory space as text; empty for the default
 */
public record ShapedType(
    Kind kind,
    @Nullable ImmutableLongList shape,
    ImmutableIntSet scalable,
    Type element,
    String layout,
    String memorySpace) {
  /** The size of a dimension that is not known. */
  public static final long DYNAMIC = Type.Tensor.DYNAMIC;

  /** The builtin types that have a shape. */
  public enum Kind {
    TENSOR,
    VECTOR,
    MEMREF;

    /** Returns the keyword that starts such a type. */
    public String keyword() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** Makes one with no scalable dimension, layout or memory space. */
  public ShapedType(Kind kind, @Nullable ImmutableLongList shape, Type element) {
    this(kind, shape, IntSets.immutable.empty(), element, "", "");
  }

  /** Returns the parts of {@code type}, if it is a tensor, a vector or a memref. */
  public static Optional<ShapedType> of(Type type) {
    if (type instanceof Type.Tensor tensor) {
      return Optional.of(new ShapedType(Kind.TENSOR, tensor.shape(), tensor.element()));
    }
    return type instanceof Type.Named named ? TypeText.shaped(named.text()) : Optional.empty();
  }

  /** Returns the parts of {@code type}, if it is of the given kind. */
  public static Optional<ShapedType> of(Type type, Kind kind) {
    Optional<ShapedType> shaped = of(type);
    return shaped.isPresent() && shaped.get().kind == kind ? shaped : Optional.empty();
  }

  /** Returns the type of a shaped type's elements, or {@code type} itself if it has no shape. */
  public static Type elementOf(Type type) {
    Optional<ShapedType> shaped = of(type);
    return shaped.isPresent() ? shaped.get().element : type;
  }

  /** Returns {@code type} with other elements, or {@code element} itself if it has no shape. */
  public static Type like(Type type, Type element) {
    return of(type).map(shaped -> shaped.withElement(element).type()).orElse(element);
  }

  /** Returns the types between the brackets of a {@code complex} or a {@code tuple}, else none. */
  public static List<Type> membersOf(Type type) {
    return type instanceof Type.Named named ? TypeText.members(named.text()) : List.of();
  }

  /** Returns whether the number of dimensions is known. */
  public boolean isRanked() {
    return shape != null;
  }

  /** Returns the number of dimensions, or -1 if that is unknown. */
  public int rank() {
    return shape == null ? -1 : shape.size();
  }

  /** Returns the sizes, of which there are none if the rank is unknown. */
  public ImmutableLongList sizes() {
    return shape == null ? LongLists.immutable.empty() : shape;
  }

  /** Returns whether every size is known before the program runs, so that none is scalable. */
  public boolean isStatic() {
    return shape != null && !shape.contains(DYNAMIC) && scalable.isEmpty();
  }

  /** Returns the number of elements, or {@link #DYNAMIC} if it is unknown or past a long. */
  public long count() {
    if (!isStatic()) {
      return DYNAMIC;
    }
    long count = sizes().contains(0) ? 0 : 1;
    for (long size : sizes().toArray()) {
      if (size > 0 && count > Long.MAX_VALUE / size) {
        return DYNAMIC;
      }
      count *= size;
    }
    return count;
  }

  /** Returns this with another type of element. */
  public ShapedType withElement(Type other) {
    return new ShapedType(kind, shape, scalable, other, layout, memorySpace);
  }

  /** Returns this with other sizes, of which those at {@code otherScalable} are scalable. */
  public ShapedType withShape(ImmutableLongList other, ImmutableIntSet otherScalable) {
    return new ShapedType(kind, other, otherScalable, element, layout, memorySpace);
  }

  /** Returns the type that has these parts. */
  public Type type() {
    if (kind == Kind.TENSOR && layout.isEmpty()) {
      return new Type.Tensor(shape, element);
    }
    StringBuilder text = new StringBuilder(kind.keyword()).append(shape == null ? "<*x" : "<");
    for (int i = 0; i < rank(); i++) {
      String size = sizes().get(i) == DYNAMIC ? "?" : Long.toString(sizes().get(i));
      text.append(scalable.contains(i) ? "[" + size + "]" : size).append('x');
    }
    text.append(element);
    for (String parameter : List.of(layout, memorySpace)) {
      text.append(parameter.isEmpty() ? "" : ", ").append(parameter);
    }
    return new Type.Named(text.append('>').toString());
  }
}
