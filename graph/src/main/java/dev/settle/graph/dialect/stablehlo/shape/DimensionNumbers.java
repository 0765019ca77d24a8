package dev.settle.graph.dialect.stablehlo.shape;

import dev.settle.graph.Attribute;
import dev.settle.graph.Op;
import dev.settle.graph.shape.Dimensions;
import dev.settle.lattice.shape.ShapeMismatch;
import java.util.Arrays;
import java.util.stream.LongStream;
import org.eclipse.collections.impl.list.mutable.primitive.LongArrayList;

/** An attribute such as {@code #stablehlo.dot<lhs_contracting_dimensions = [1], ...>}. */
public record DimensionNumbers(String text) {
  private static final long TOO_LARGE = 100_000_000_000_000_000L;

  /** Returns an op's attribute of that name. One that is absent has no fields. */
  public static DimensionNumbers of(Op op, String attribute) {
    Attribute found = op.attributes().get(attribute).orElse(null);
    return new DimensionNumbers(found == null ? "" : found.toString());
  }

  static DimensionNumbers of(Dimensions op, String attribute) {
    return of(op.query().op(), attribute);
  }

  /** Returns the axes that a field lists. One that is empty may be left out. */
  public long[] axes(String field) {
    LongArrayList axes = new LongArrayList();
    long number = -1;
    boolean inList = false;
    for (int at = endOf(field); at < text.length(); at++) {
      char next = text.charAt(at);
      if (next >= '0' && next <= '9') {
        number = Math.min(TOO_LARGE, 10 * Math.max(number, 0) + (next - '0'));
        continue;
      }
      if (number >= 0) {
        axes.add(number);
        number = -1;
      }
      inList |= next == '[';
      if (inList ? next == ']' : next == ',') {
        break;
      }
    }
    return axes.toArray();
  }

  /** Returns where a field's name ends, or the end of the text if it is not there. */
  private int endOf(String field) {
    for (int at = text.indexOf(field, 1); at > 0; at = text.indexOf(field, at + 1)) {
      if (!Character.isJavaIdentifierPart(text.charAt(at - 1))) {
        return at + field.length();
      }
    }
    return text.length();
  }

  /** Returns the axis that a field names. One that is 0 may be left out. */
  public long axis(String field) {
    long[] listed = axes(field);
    return listed.length == 0 ? 0 : listed[0];
  }

  /** States that the axes of two fields have the same sizes, pair by pair. */
  void equate(Dimensions op, int a, String fieldOfA, int b, String fieldOfB) {
    long[] left = axes(fieldOfA);
    long[] right = axes(fieldOfB);
    ShapeMismatch.unless(left.length == right.length);
    for (int i = 0; i < left.length; i++) {
      op.equal(a, left[i], b, right[i]);
    }
  }

  /** Returns the axes of two fields, those of the first first. */
  long[] axes(String first, String second) {
    return LongStream.concat(Arrays.stream(axes(first)), Arrays.stream(axes(second))).toArray();
  }
}
