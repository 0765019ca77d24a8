package dev.settle.graph.dialect.ods;

import dev.settle.graph.mlir.syntax.OpParser;
import dev.settle.graph.mlir.syntax.OpPrinter;
import java.util.List;

/**
 * A {@code custom<Name>(...)} of an assembly format, which MLIR writes in C++. It gets one {@link
 * Slot} for each of the arguments that the format lists.
 */
@FunctionalInterface
public interface Directive {
  /** Reads the directive's text, and fills the slots that are not a {@code ref(...)}. */
  void parse(OpParser parser, List<Slot> slots);

  /** Returns whether the directive's text is next. It is asked if it opens an optional group. */
  default boolean isNext(OpParser parser) {
    return true;
  }

  /**
   * Prints the directive's text, with no blank before it. It is first run with a printer that
   * discards everything, so it may give up after it has printed.
   *
   * @return false if the text cannot say all that the slots hold, so that the op prints generically
   */
  default boolean print(OpPrinter out, List<Slot> slots) {
    return false;
  }
}
