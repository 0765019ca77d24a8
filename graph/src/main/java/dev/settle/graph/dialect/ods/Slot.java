package dev.settle.graph.dialect.ods;

import dev.settle.graph.Attribute;
import dev.settle.graph.Attributes;
import dev.settle.graph.Block;
import dev.settle.graph.Op;
import dev.settle.graph.Region;
import dev.settle.graph.Type;
import dev.settle.graph.Value;
import dev.settle.graph.mlir.syntax.OpParser;
import java.util.List;
import java.util.Optional;

/**
 * One part of an op that is being read or printed, as a format names it: a group of operands or
 * results with their types, an attribute, regions or successors. {@code $x} and {@code type($x)}
 * are the same slot. Each method serves only the kinds of part that it speaks of.
 */
public interface Slot {
  /** Returns the part's name in the op's definition, or the text of a string argument. */
  String name();

  /** Returns how many operands, results, regions or successors the slot has so far. */
  int size();

  /** Returns the types that the operands or results have so far. */
  List<Type> types();

  /** Returns the attribute, if the op has it so far. */
  Optional<Attribute> attribute();

  /** When reading, adds an operand. */
  void add(OpParser.Reference operand);

  /** When reading, adds one inner list to a variadic of variadics, and counts it. */
  void addGroup(List<OpParser.Reference> operands);

  /** When reading, adds the types of the next operands or results. */
  void addTypes(List<Type> types);

  /** When reading, adds the type of the next operand or result. */
  default void addType(Type type) {
    addTypes(List.of(type));
  }

  /** When reading, sets the attribute. */
  void set(Attribute value);

  /**
   * Reads a region whose first block takes {@code parameters}, and adds it with any implied end.
   */
  Region readRegion(List<OpParser.Parameter> parameters);

  /** Reads the label of a successor, and adds it. */
  void readSuccessor();

  /** When printing, returns the op. */
  Op op();

  /** When printing, returns the operands or results. */
  List<Value> values();

  /** When printing, returns the inner lists of a variadic of variadics. */
  List<List<Value>> groups();

  /** When printing, returns the regions. */
  List<Region> regions();

  /** When printing, returns the successors. */
  List<Block> successors();

  /** When printing {@code attr-dict}, returns the attributes that the format says nowhere else. */
  Attributes dictionary();
}
