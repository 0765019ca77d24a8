package dev.settle.graph.mlir.syntax;

import dev.settle.graph.Attributes;
import dev.settle.graph.Block;
import dev.settle.graph.Op;
import dev.settle.graph.Region;
import dev.settle.graph.Type;
import dev.settle.graph.Value;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * Prints the custom form of an op. The names of its results have been printed, and its location
 * will be. Each method returns this printer.
 */
public interface OpPrinter {
  /** Adds text, or the text of a number or an attribute. */
  OpPrinter add(Object piece);

  /** Starts a line, at the current indentation. */
  OpPrinter newLine();

  /** Changes the indentation of the lines to come. The form must undo it. */
  OpPrinter indent(int levels);

  /** Prints each item, with commas between them. */
  <T> OpPrinter commas(List<T> items, Consumer<T> print);

  /** Adds a value's name. */
  OpPrinter value(Value value);

  /** Adds {@code %a, %b}. */
  OpPrinter values(List<Value> values);

  /** Adds {@code %a, %b : A, B}. */
  OpPrinter typedValues(List<Value> values);

  /** Adds a blank and the typed values, unless there are none. */
  OpPrinter optionalTypedValues(List<Value> values);

  /** Adds {@code %a: A}. */
  OpPrinter parameter(Value argument);

  /** Adds the {@code loc(...)} of a block's argument, if locations are shown. */
  OpPrinter locationOf(Value argument);

  /** Returns whether locations are shown, so that a form that would drop one will not do. */
  boolean showsLocations();

  /** Adds a type. */
  OpPrinter type(Type type);

  /** Adds {@code A, B}. */
  OpPrinter typesOf(List<Value> values);

  /** Adds {@code -> R}, with parentheses unless one type will do without. */
  OpPrinter arrow(List<Type> results);

  /** Adds {@code (A, B) -> R}. */
  OpPrinter signature(List<Value> inputs, List<Value> results);

  /** Adds an attribute that the op is known to have. */
  OpPrinter attribute(Op op, String name);

  /** Adds a blank and the dictionary, unless it is empty. */
  OpPrinter dictionary(Attributes attributes);

  /** Adds the op's attributes likewise, other than those that its form has {@code said}. */
  OpPrinter otherAttributes(Op op, String... said);

  /** As {@link #otherAttributes}, after the keyword {@code attributes}. */
  OpPrinter keywordAttributes(Op op, String... said);

  /** Adds a block's label. */
  OpPrinter label(Block block);

  /** Adds a region in full. */
  OpPrinter region(Region region);

  /** Adds a region whose first block's arguments the op has already named. */
  OpPrinter body(Region region);

  /**
   * As {@link #body}, but leaves out a terminator that says nothing, which {@link
   * OpParser#terminate} supplies.
   */
  OpPrinter bodyWithImpliedEnd(Region region);

  /** Adds an op in generic form, from its name to its type. */
  OpPrinter generic(Op op);

  /**
   * Runs {@code print} and takes back what it prints. Returns that text, with nothing in its
   * regions, or empty if {@code print} returns false.
   */
  Optional<String> rehearse(BooleanSupplier print);

  /**
   * Runs {@code print} and returns its answer, or repeats what it printed for a like op, with the
   * operands and successors of this one. Ops are alike if they have the same kind, attributes,
   * types and kind of parent, and their successors take as many arguments. The text must depend on
   * nothing else.
   */
  boolean repeatable(Op op, BooleanSupplier print);
}
