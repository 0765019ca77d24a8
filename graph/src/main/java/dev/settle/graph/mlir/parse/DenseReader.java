package dev.settle.graph.mlir.parse;

import dev.settle.graph.Attribute;
import dev.settle.graph.Text;
import dev.settle.graph.Type;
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
  private @Nullable Numeral firstInteger;
  private @Nullable Numeral firstFraction;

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
    if (type instanceof Type.Tensor tensor) {
      checkShape(tensor.shape(), typeOffset);
      checkElement(firstInteger, tensor.element());
      checkElement(firstFraction, tensor.element());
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

  /** Refuses integers written for floats, and the reverse. */
  private static void checkElement(@Nullable Numeral sample, Type element) {
    if (sample != null && (TypeReader.isFloat(element) || Numeral.widthOf(element) >= 0)) {
      sample.as(element);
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
      return;
    }
    Numeral number = Numeral.read(in);
    literal.append(number.text());
    if (number.form() == Numeral.Form.FRACTION && firstFraction == null) {
      firstFraction = number;
    } else if (number.form() == Numeral.Form.DECIMAL && firstInteger == null) {
      firstInteger = number;
    }
  }
}
