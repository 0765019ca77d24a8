package dev.settle.graph.fold;

import dev.settle.graph.Attribute;
import dev.settle.graph.ShapedType;
import dev.settle.graph.Type;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.regex.Pattern;

/**
 * The elements of a constant as scalar attributes, whether it is spelled as a list, a splat or a
 * string of hex digits. A scalar is a splat of itself.
 *
 * @param values in row-major order, or just one if all are equal
 */
public record DenseElements(List<Attribute> values) {
  /** The most elements that a constant other than a splat may have, to be read or built. */
  public static final int LIMIT = 4096;

  private static final Pattern BLOB = Pattern.compile("\"0x\\p{XDigit}+\"");
  private static final Pattern SEPARATORS = Pattern.compile("[\\[\\],\\s]+");

  /** Keeps one of the values if all are equal. */
  public DenseElements {
    boolean allEqual = values.size() > 1 && values.stream().allMatch(values.get(0)::equals);
    values = List.copyOf(allEqual ? values.subList(0, 1) : values);
  }

  /** Reads a constant of truth values, integers or floats that has at least one element. */
  public static Optional<DenseElements> of(Attribute constant) {
    if (constant instanceof Attribute.Dense dense) {
      return ShapedType.of(dense.type()).flatMap(type -> read(dense.literal().strip(), type));
    }
    return constant.valueType().map(type -> new DenseElements(List.of(constant)));
  }

  /** Returns the scalar that a constant is, or that all its elements are. */
  public static Optional<Attribute> splatValue(Attribute constant) {
    if (isScalar(constant)) {
      return Optional.of(constant);
    }
    return of(constant).filter(DenseElements::isSplat).map(elements -> elements.get(0));
  }

  /** Returns the constant of {@code type} whose every element is {@code scalar}, if it has one. */
  public static Optional<Attribute> splat(Attribute scalar, Type type) {
    if (isScalar(scalar) && scalar.valueType().orElseThrow().equals(type)) {
      return Optional.of(scalar);
    }
    return new DenseElements(List.of(scalar)).as(type);
  }

  /** Returns whether a constant is a truth value or a number. */
  static boolean isScalar(Attribute constant) {
    return constant instanceof Attribute.Int
        || constant instanceof Attribute.Real
        || constant instanceof Attribute.Bool;
  }

  /**
   * Returns the constant of {@code type} that has the given element at each row-major position.
   * There is none if an element is missing, or their number is unknown or past the {@link #LIMIT}.
   */
  public static Optional<Attribute> build(Type type, IntFunction<Optional<Attribute>> element) {
    long count = ShapedType.of(type).map(ShapedType::count).orElse(1L);
    return count < 0 ? Optional.empty() : collect(count, element).flatMap(all -> all.as(type));
  }

  /** Returns the row-major position of an index in a static shape, or -1 if it lies outside. */
  public static int position(Type type, long[] index) {
    long[] sizes = sizes(type);
    long position = index.length == sizes.length ? 0 : -1;
    for (int axis = 0; position >= 0 && axis < sizes.length; axis++) {
      boolean isInside = index[axis] >= 0 && index[axis] < sizes[axis];
      double next = (double) position * sizes[axis] + index[axis];
      position = isInside && next <= Integer.MAX_VALUE ? (long) next : -1;
    }
    return (int) position;
  }

  /** Returns the index of a row-major position in a static shape. A scalar's index is empty. */
  public static long[] index(Type type, int position) {
    long[] index = sizes(type);
    long rest = position;
    for (int axis = index.length - 1; axis >= 0; axis--) {
      long size = Math.max(1, index[axis]);
      index[axis] = rest % size;
      rest /= size;
    }
    return index;
  }

  private static long[] sizes(Type type) {
    return ShapedType.of(type).map(shaped -> shaped.sizes().toArray()).orElse(new long[0]);
  }

  /** Returns whether all elements are equal. */
  public boolean isSplat() {
    return values.size() == 1;
  }

  /** Returns the element at a row-major position. */
  public Attribute get(int position) {
    return values.get(isSplat() ? 0 : position);
  }

  /** Returns whether these are as many elements as a value of {@code type} has. */
  public boolean fits(Type type) {
    return isSplat() || ShapedType.of(type).filter(it -> it.count() == values.size()).isPresent();
  }

  /**
   * Returns these elements as a constant of {@code type}, in the one spelling that makes equal
   * constants compare equal. A tensor must have a static shape, and a memref is no constant.
   */
  public Optional<Attribute> as(Type type) {
    if (!fits(type) || !get(0).valueType().equals(Optional.of(ShapedType.elementOf(type)))) {
      return Optional.empty();
    }
    if (ShapedType.elementOf(type).equals(type)) {
      return Optional.of(get(0));
    }
    return ShapedType.of(type)
        .filter(shaped -> shaped.kind() != ShapedType.Kind.MEMREF)
        .filter(shaped -> shaped.count() > 0 || shaped.kind() == ShapedType.Kind.VECTOR)
        .map(shaped -> new Attribute.Dense(spell(shaped.sizes().toArray()), type));
  }

  private String spell(long[] sizes) {
    List<String> parts = values.stream().map(Scalars::literal).toList();
    for (int axis = sizes.length - 1; !isSplat() && axis >= 0; axis--) {
      int size = (int) sizes[axis];
      List<String> lists = new ArrayList<>();
      for (int start = 0; start < parts.size(); start += size) {
        lists.add("[" + String.join(", ", parts.subList(start, start + size)) + "]");
      }
      parts = lists;
    }
    return parts.get(0);
  }

  private static Optional<DenseElements> read(String literal, ShapedType type) {
    if (literal.startsWith("\"")) {
      return unpack(literal, type);
    }
    if (!literal.startsWith("[")) {
      return collect(1, position -> Scalars.parse(literal, type.element()));
    }
    if (type.count() > LIMIT) {
      return Optional.empty();
    }
    List<String> words = SEPARATORS.splitAsStream(literal).filter(it -> !it.isEmpty()).toList();
    return words.size() == type.count()
        ? collect(words.size(), position -> Scalars.parse(words.get(position), type.element()))
        : Optional.empty();
  }

  /** Elements are little-endian and fill whole bytes, except that eight truth values share one. */
  private static Optional<DenseElements> unpack(String literal, ShapedType type) {
    int bits = Scalars.bitsOf(type.element());
    int size = (bits + Byte.SIZE - 1) / Byte.SIZE;
    int length = (literal.length() - "\"0x\"".length()) / 2;
    if (bits == 0
        || length > (long) LIMIT * size
        || literal.length() % 2 != 0
        || !BLOB.matcher(literal).matches()) {
      return Optional.empty();
    }
    byte[] bytes = HexFormat.of().parseHex(literal, "\"0x".length(), literal.length() - 1);
    boolean isSplat = length == size && (bits > 1 || bytes[0] == 0 || bytes[0] == -1);
    long count = isSplat ? 1 : type.count();
    if (bits == 1) {
      return length == (count + Byte.SIZE - 1) / Byte.SIZE
          ? collect(
              count,
              i ->
                  Scalars.ofBits(
                      BigInteger.valueOf(bytes[i / Byte.SIZE] >> i % Byte.SIZE), type.element()))
          : Optional.empty();
    }
    return length == count * size
        ? collect(count, i -> Scalars.ofBits(number(bytes, i * size, size), type.element()))
        : Optional.empty();
  }

  private static BigInteger number(byte[] bytes, int start, int size) {
    byte[] reversed = new byte[size];
    for (int i = 0; i < size; i++) {
      reversed[i] = bytes[start + size - 1 - i];
    }
    return new BigInteger(1, reversed);
  }

  private static Optional<DenseElements> collect(
      long count, IntFunction<Optional<Attribute>> element) {
    if (count < 1 || count > LIMIT) {
      return Optional.empty();
    }
    List<Attribute> values = new ArrayList<>();
    for (int position = 0; position < count; position++) {
      Optional<Attribute> value = element.apply(position);
      if (value.isEmpty()) {
        return Optional.empty();
      }
      values.add(value.get());
    }
    return Optional.of(new DenseElements(values));
  }
}
