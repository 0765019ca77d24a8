package dev.settle.graph.mlir.parse;

import dev.settle.graph.Attribute;
import dev.settle.graph.FloatFormat;
import dev.settle.graph.ShapedType;
import dev.settle.graph.Text;
import dev.settle.graph.Type;
import java.util.HexFormat;
import java.util.stream.IntStream;
import org.eclipse.collections.api.list.primitive.ImmutableLongList;
import org.eclipse.collections.impl.list.mutable.primitive.LongArrayList;
import org.jspecify.annotations.Nullable;

/** Reads one {@code dense<...> : type}, and checks that the elements have the type's shape. */
final class DenseReader {
  private static final long UNSEEN = -1;

  private final Scanner in;
  private final Nesting nesting;
  private final StringBuilder literal = new StringBuilder();

  /** The length of the lists at each depth. */
  private final LongArrayList shape = new LongArrayList();

  private int elementDepth = -1;
  private @Nullable Numeral greatest;
  private @Nullable Numeral least;
  private @Nullable Numeral firstFraction;
  private boolean hasTruthValue;

  DenseReader(Scanner in, Nesting nesting) {
    this.in = in;
    this.nesting = nesting;
  }

  Attribute.Dense read(TypeReader types) {
    body();
    in.expect(':');
    int typeOffset = in.next();
    return typed(types.type(), typeOffset);
  }

  /** Reads a constant whose type is not written. */
  Attribute.Dense readAs(Type type) {
    int start = in.next();
    body();
    return typed(type, start);
  }

  private void body() {
    in.expect('<');
    if (in.peek() != '>') {
      listOrElement(0);
    }
    in.expect('>');
  }

  private Attribute.Dense typed(Type type, int typeOffset) {
    ShapedType shaped = ShapedType.of(type).orElse(null);
    if (shaped != null) {
      checkShape(shaped.shape(), typeOffset);
      checkElement(greatest, shaped.element());
      checkElement(least, shaped.element());
      checkElement(firstFraction, shaped.element());
      checkTruthValues(shaped.element(), typeOffset);
      checkBytes(shaped, typeOffset);
    } else if (!type.toString().contains("<")) {
      throw in.source.expected(typeOffset, "a tensor or vector type");
    }
    return new Attribute.Dense(literal.toString(), type);
  }

  private void checkShape(@Nullable ImmutableLongList declared, int offset) {
    if (declared == null || declared.contains(Type.Tensor.DYNAMIC)) {
      throw in.source.error(offset, "the type of a dense constant must have a known shape");
    }
    boolean fits =
        literal.isEmpty() ? declared.contains(0) : shape.isEmpty() || shape.equals(declared);
    if (!fits) {
      String found = literal.isEmpty() ? "[0]" : shape.toString();
      throw in.source.error(
          offset, "the elements have the shape " + found + ", but the type has " + declared);
    }
  }

  /** A string holds the bytes of one element, or of all. Truth values take a bit each. */
  private void checkBytes(ShapedType type, int offset) {
    int width =
        FloatFormat.of(type.element())
            .map(FloatFormat::width)
            .orElse(Numeral.widthOf(type.element()));
    if (width <= 0 || literal.isEmpty() || literal.charAt(0) != '"') {
      return;
    }
    int digits = literal.length() - "\"0x\"".length();
    if (literal.indexOf("0x") != 1 || !isHex(3, literal.length() - 1)) {
      throw in.source.error(offset, "a string of numbers must be '0x' and then hex digits");
    }
    double count = type.sizes().injectInto(1.0, (product, size) -> product * size);
    double one = Math.ceil(width / 8.0);
    double all = width == 1 ? Math.ceil(count / 8) : count * one;
    if (digits != 2 * one && digits != 2 * all) {
      throw in.source.error(
          offset,
          "the string has %d hex digits, but the type needs %.0f".formatted(digits, 2 * all));
    }
  }

  private boolean isHex(int from, int to) {
    return IntStream.range(from, to).allMatch(i -> HexFormat.isHexDigit(literal.charAt(i)));
  }

  /** Refuses integers written for floats and the reverse, and those that are out of range. */
  private static void checkElement(@Nullable Numeral sample, Type element) {
    if (sample != null && (TypeReader.isFloat(element) || Numeral.widthOf(element) >= 0)) {
      sample.as(element);
    }
  }

  private void checkTruthValues(Type element, int offset) {
    if (hasTruthValue && (TypeReader.isFloat(element) || Numeral.widthOf(element) > 1)) {
      throw in.source.error(offset, "'true' and 'false' are no values of type '" + element + "'");
    }
  }

  private void listOrElement(int depth) {
    int start = in.next();
    if (in.peek() != '[') {
      if ((elementDepth >= 0 && elementDepth != depth) || shape.size() > depth) {
        throw in.error("the elements of a dense constant must all be nested equally deep");
      }
      elementDepth = depth;
      element();
      return;
    }
    nesting.enter();
    if (shape.size() == depth) {
      shape.add(UNSEEN);
    }
    long length = 0;
    literal.append('[');
    for (boolean more = in.opens('[', ']'); more; more = in.continues(']')) {
      literal.append(length++ == 0 ? "" : ", ");
      listOrElement(depth + 1);
    }
    literal.append(']');
    nesting.leave();
    if (shape.get(depth) != UNSEEN && shape.get(depth) != length) {
      throw in.source.error(start, "the lists of a dense constant must be equally long");
    }
    shape.set(depth, length);
  }

  private void element() {
    if (in.accept('(')) {
      literal.append('(');
      scalar();
      in.expect(',');
      literal.append(',');
      scalar();
      in.expect(')');
      literal.append(')');
    } else if (in.peek() == '"') {
      literal.append(Text.ofBytes(in.stringBytes()));
    } else {
      scalar();
    }
  }

  private void scalar() {
    if (in.isAt("true") || in.isAt("false")) {
      literal.append(in.word("a truth value"));
      hasTruthValue = true;
      return;
    }
    Numeral number = Numeral.read(in);
    literal.append(number.text());
    if (number.form() == Numeral.Form.FRACTION && firstFraction == null) {
      firstFraction = number;
    } else if (number.form() == Numeral.Form.DECIMAL && number.text().charAt(0) == '-') {
      least = further(least, number);
    } else if (number.form() == Numeral.Form.DECIMAL) {
      greatest = further(greatest, number);
    }
  }

  /** Returns the one of two integers of the same sign that is further from zero. */
  private static Numeral further(@Nullable Numeral earlier, Numeral next) {
    if (earlier == null) {
      return next;
    }
    int longer = next.text().length() - earlier.text().length();
    return longer > 0 || (longer == 0 && next.text().compareTo(earlier.text()) > 0)
        ? next
        : earlier;
  }
}
