package dev.settle.graph;

import java.util.Optional;
import java.util.Set;

/**
 * What the IR asks of a dialect: which ops it has, and their traits. Implement {@code
 * dev.settle.graph.dialect.Dialect}, of which this is one part.
 *
 * <p>An op's name is always given in full, with its namespace.
 */
public interface DialectOps {
  /** Returns what stands before the first dot in the names of this dialect's ops. */
  String namespace();

  /** Returns whether this dialect has an op of that name. */
  boolean defines(String opName);

  /** Returns the traits of an op that this dialect defines. */
  default Set<Trait> traits(String opName) {
    return Set.of();
  }

  /** Returns the signature that a function's type stands for, if it is a type of this dialect. */
  default Optional<Type.Signature> signature(Type functionType) {
    return Optional.empty();
  }

  /** Returns false if more than its visibility, such as its linkage, keeps a function private. */
  default boolean isExported(Func function) {
    return true;
  }

  /** Returns whether {@code type}, one of this dialect's, is a handle to mutable state. */
  default boolean isResource(Type.Named type) {
    return false;
  }

  /**
   * Returns whether the attribute of that name, which starts with this namespace, holds the device
   * of a function's argument or result.
   */
  default boolean isDeviceAttribute(String name) {
    return false;
  }
}
