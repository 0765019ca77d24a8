package dev.settle.graph.dialect.tensorflow.shape;

import static dev.settle.lattice.shape.PartialShape.UNKNOWN;

import dev.settle.graph.Attribute;
import dev.settle.graph.Op;
import dev.settle.lattice.shape.PartialShape;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the attributes that hold shapes, such as {@code #tf_type.shape<8x?>}. */
final class ShapeAttributes {
  private static final Pattern RANKED = Pattern.compile("#tf_type\\.shape<([0-9?x]*)>");
  private static final Pattern SIZE = Pattern.compile("[0-9]+|\\?");

  /** Any more might not fit in a long. */
  private static final int MOST_DIGITS = 18;

  private ShapeAttributes() {}

  /** Returns the shape of that name, or any shape if there is none. */
  static PartialShape get(Op op, String name) {
    return op.attributes().get(name).map(ShapeAttributes::parse).orElse(PartialShape.UNRANKED);
  }

  /** Returns one shape of a list, or any shape if there is none. */
  static PartialShape get(Op op, String name, long index) {
    List<Attribute> shapes = op.attributes().elements(name);
    return index >= 0 && index < shapes.size()
        ? parse(shapes.get((int) index))
        : PartialShape.UNRANKED;
  }

  private static PartialShape parse(Attribute attribute) {
    Matcher shape = RANKED.matcher(attribute.toString());
    if (!shape.matches()) {
      return PartialShape.UNRANKED;
    }
    return PartialShape.of(
        SIZE.matcher(shape.group(1)).results().mapToLong(size -> size(size.group())).toArray());
  }

  private static long size(String text) {
    return text.equals("?") || text.length() > MOST_DIGITS ? UNKNOWN : Long.parseLong(text);
  }
}
