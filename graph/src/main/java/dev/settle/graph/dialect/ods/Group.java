package dev.settle.graph.dialect.ods;

import dev.settle.graph.flow.MemoryAccess;
import java.util.List;

/**
 * Operands, results, regions or successors that an op's definition gives one name.
 *
 * @param type the text of the only type that they can have, or empty
 * @param prefix what a format may leave out of their type, such as {@code !llvm.ptr}, or empty
 * @param sizes the attribute that divides a variadic of variadics, or empty
 * @param accesses what the op does to the memory that they point to
 */
public record Group(
    String name,
    Arity arity,
    String type,
    String prefix,
    String sizes,
    List<MemoryAccess.Kind> accesses) {
  /** How many members a group has. */
  public enum Arity {
    ONE,
    OPTIONAL,
    VARIADIC
  }

  boolean isSingle() {
    return arity == Arity.ONE;
  }
}
