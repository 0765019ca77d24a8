package dev.settle.graph.dialect.stablehlo.shape;

import dev.settle.graph.shape.Dimensions;
import dev.settle.lattice.shape.ShapeMismatch;
import java.util.Arrays;
import java.util.regex.Pattern;
import java.util.stream.LongStream;

/** An attribute such as {@code #stablehlo.dot<lhs_contracting_dimensions = [1], ...>}. */
record DimensionNumbers(String text) {
  private static final Pattern FIELD = Pattern.compile("(\\w+)\\s*=\\s*(\\[[^]]*]|\\d+)");
  private static final Pattern NUMBER = Pattern.compile("\\d{1,18}");

  static DimensionNumbers of(Dimensions op, String attribute) {
    return new DimensionNumbers(
        op.query().op().attributes().get(attribute).map(Object::toString).orElse(""));
  }

  /** Returns the axes that a field lists. One that is empty may be left out. */
  long[] axes(String field) {
    return FIELD
        .matcher(text)
        .results()
        .filter(found -> found.group(1).equals(field))
        .flatMap(found -> NUMBER.matcher(found.group(2)).results())
        .mapToLong(number -> Long.parseLong(number.group()))
        .toArray();
  }

  /** Returns the axis that a field names. One that is 0 may be left out. */
  long axis(String field) {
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
