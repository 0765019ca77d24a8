package dev.settle.tensorflow.export;

import dev.settle.graph.InputException;
import dev.settle.graph.Op;
import java.util.function.Supplier;

/** Says that something has no form in a GraphDef. {@link #at} adds the op that it belongs to. */
final class Unwritable extends RuntimeException {
  private static final long serialVersionUID = 1L;
  private static final int LONGEST_QUOTE = 60;

  Unwritable(String problem) {
    super(problem);
  }

  /** Returns what {@code conversion} gives, and blames {@code op} if it fails. */
  static <T> T at(Op op, Supplier<T> conversion) {
    try {
      return conversion.get();
    } catch (Unwritable failure) {
      throw refusal(op, String.valueOf(failure.getMessage()));
    }
  }

  static InputException refusal(Op op, String problem) {
    return new InputException(op, "cannot be written to a GraphDef: " + problem);
  }

  /** Returns the start of a text that may be as long as a model's weights. */
  static String quote(Object subject) {
    String text = subject.toString();
    return text.length() <= LONGEST_QUOTE ? text : text.substring(0, LONGEST_QUOTE) + "...";
  }
}
