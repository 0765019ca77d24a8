package dev.settle.dataflow.analyses.memory;

import dev.settle.graph.ShapedType;
import dev.settle.graph.Type;
import dev.settle.graph.Value;
import dev.settle.graph.fold.Scalars;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;

/**
 * An amount of memory.
 *
 * @param known the bytes of what has a known size, which is all of it only if {@link #isExact}
 * @param unknownSizes how many buffers of unknown size come on top
 */
public record Bytes(long known, long unknownSizes) {
  /** No memory. */
  public static final Bytes NONE = new Bytes(0, 0);

  /** One buffer of unknown size. */
  public static final Bytes UNKNOWN = new Bytes(0, 1);

  /** Sizes above this count as unknown, so that sums of them cannot overflow. */
  private static final long LARGEST = 1L << 50;

  private static final Pattern FLOAT = Pattern.compile("t?f(\\d+)(E\\w+)?");

  static Bytes of(OptionalLong size) {
    return size.isPresent() && size.getAsLong() <= LARGEST
        ? new Bytes(size.getAsLong(), 0)
        : UNKNOWN;
  }

  /**
   * Returns the size of a value by its type, or nothing if that does not say. An element takes
   * whole bytes, and an index takes 8.
   */
  public static OptionalLong byType(Value value) {
    // A layout may leave gaps.
    boolean hasLayout =
        Accesses.isAllocation(value)
            && ShapedType.of(value.type()).filter(type -> !type.layout().isEmpty()).isPresent();
    return hasLayout ? OptionalLong.empty() : ofType(value.type());
  }

  /** Returns the size of a type, as {@link #byType} does for a value that has no layout. */
  public static OptionalLong ofType(Type type) {
    long size = sizeOf(type);
    return size < 0 ? OptionalLong.empty() : OptionalLong.of(size);
  }

  /** Returns -1 for an unknown size. */
  private static long sizeOf(Type type) {
    Optional<ShapedType> shaped = ShapedType.of(type);
    if (shaped.isPresent()) {
      long count = shaped.get().scalable().isEmpty() ? shaped.get().count() : -1;
      long each = sizeOf(shaped.get().element());
      return count < 0 || each < 0 || count > LARGEST / Math.max(each, 1) ? -1 : count * each;
    }
    String text = type.toString();
    if (text.startsWith("tuple<") || text.startsWith("complex<")) {
      long[] members = ShapedType.membersOf(type).stream().mapToLong(Bytes::sizeOf).toArray();
      long sum = LongStream.of(members).sum() * (text.startsWith("complex<") ? 2 : 1);
      return LongStream.of(members).anyMatch(size -> size < 0) ? -1 : sum;
    }
    Matcher number = FLOAT.matcher(text);
    int bits = number.matches() ? Integer.parseInt(number.group(1)) : Scalars.bitsOf(type);
    return bits == 0 ? -1 : (bits + 7) / 8;
  }

  /** Returns whether every size is known. */
  public boolean isExact() {
    return unknownSizes == 0;
  }

  Bytes plus(Bytes other) {
    return new Bytes(known + other.known, unknownSizes + other.unknownSizes);
  }

  Bytes minus(Bytes other) {
    return new Bytes(known - other.known, unknownSizes - other.unknownSizes);
  }

  Bytes max(Bytes other) {
    return new Bytes(Math.max(known, other.known), Math.max(unknownSizes, other.unknownSizes));
  }

  /** Returns the bytes, as in {@code 4096}, or {@code 4096+?} if some size is unknown. */
  @Override
  public String toString() {
    if (isExact()) {
      return Long.toString(known);
    }
    return known == 0 ? "?" : known + "+?";
  }
}
