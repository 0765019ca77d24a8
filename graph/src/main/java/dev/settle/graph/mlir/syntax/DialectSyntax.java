package dev.settle.graph.mlir.syntax;

import dev.settle.graph.Attribute;
import dev.settle.graph.Op;
import dev.settle.graph.Type;
import java.util.Optional;
import java.util.Set;

/**
 * What the reader and the printer ask of a dialect. Implement {@code
 * dev.settle.graph.dialect.Dialect}, of which this is one part. An op needs none of it to be read
 * and printed in generic form.
 */
public interface DialectSyntax {
  /**
   * Reads the custom form of an op that this dialect defines, from just after its name. The op must
   * follow from the text alone: one that is spelled like an earlier op, but for the names of its
   * values and blocks, may be read with no call.
   *
   * @return false, having read nothing, if the op has no custom form
   */
  default boolean parse(OpParser parser) {
    return false;
  }

  /**
   * Prints an op that meets its rule, from its name on, so that {@link #parse} reads it back.
   *
   * @return false, having printed nothing, if no custom form can say all of the op
   */
  default boolean print(OpPrinter out, Op op) {
    return false;
  }

  /** Returns the attributes that the generic form of such ops has in its {@code <{...}>}. */
  default Set<String> properties(String opName) {
    return Set.of();
  }

  /**
   * Returns whether the custom form of such an op names the arguments of all its regions at once.
   * They are then printed with the names of those of region 0.
   */
  default boolean sharesArgumentNames(String opName) {
    return false;
  }

  /**
   * Returns whether {@code value} is of a class that the property cannot have. MLIR refuses such a
   * value in {@code <{...}>}, so it is printed among the plain attributes, where MLIR ignores it.
   */
  default boolean isMisfit(String opName, String property, Attribute value) {
    return false;
  }

  /** Returns whether, inside such an op, this dialect's ops may be named without the namespace. */
  default boolean isDefaultInside(String opName) {
    return false;
  }

  /**
   * Returns the type that {@code !ns.name} or {@code !ns.name<...>} stands for, unless it is just
   * that text. A dialect that has several spellings of one type gives the same one for each.
   */
  default Optional<Type> type(String text) {
    return Optional.empty();
  }

  /** Returns whether blanks mean nothing between the brackets of its types and attributes. */
  default boolean ignoresBlanks() {
    return false;
  }
}
