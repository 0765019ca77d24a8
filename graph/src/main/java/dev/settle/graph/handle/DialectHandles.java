package dev.settle.graph.handle;

import dev.settle.graph.Op;
import dev.settle.graph.Type;
import dev.settle.graph.Value;
import java.util.Optional;

/**
 * What {@code resources} asks of a dialect. Implement {@code dev.settle.graph.dialect.Dialect}, of
 * which this is one part.
 */
public interface DialectHandles {
  /**
   * Returns where the handle that one of this dialect's ops gives comes from. With no answer, an
   * identity passes its operand on, an op that allocates makes a resource, and any other is
   * unknown.
   */
  default Optional<HandleSource> source(Value handle) {
    return Optional.empty();
  }

  /** Returns how much of what an operand points to one of this dialect's ops reads or writes. */
  default Extent extent(Op op, Value handle) {
    return new Extent.Unknown();
  }

  /** Returns whether one of this dialect's ops gives the address of an operand as a number. */
  default boolean givesAddress(Op op) {
    return false;
  }

  /** Returns whether {@code type}, one of this dialect's, is both a handle and its contents. */
  default boolean isReference(Type.Named type) {
    return false;
  }

  /**
   * Returns whether the attribute of that name, which starts with this namespace, holds a number
   * that is equal on those arguments of a function that are one resource.
   */
  default boolean isAliasAttribute(String name) {
    return false;
  }
}
