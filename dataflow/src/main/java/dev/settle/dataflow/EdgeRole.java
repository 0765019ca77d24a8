package dev.settle.dataflow;

/**
 * What an edge of a graph has to do with calls. A return matches the calls whose site equals its
 * own. A site may call several procedures, and each may return by several edges.
 *
 * @see GraphAnalysis#matchingCalls
 */
public sealed interface EdgeRole {
  /** The role of an edge that stays within a procedure. */
  EdgeRole LOCAL = new Local();

  /** An edge that stays within a procedure. */
  record Local() implements EdgeRole {}

  /** An edge from a caller into a procedure. */
  record Call(Object site) implements EdgeRole {}

  /** An edge from a procedure back to a caller, as a return or a throw. */
  record Return(Object site) implements EdgeRole {}
}
