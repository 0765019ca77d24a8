package dev.settle.graph.mlir.parse;

import dev.settle.graph.mlir.text.Grammar;

/** Counts how deeply one kind of thing is nested, and refuses to pass the limit. */
final class Nesting {
  private final Scanner in;
  private final String things;
  private int depth;
  private int deepest;

  Nesting(Scanner in, String things) {
    this.in = in;
    this.things = things;
  }

  void enter() {
    reach(1);
    depth++;
  }

  void leave() {
    depth--;
  }

  /** Accounts for something that is {@code levels} deep itself, such as an alias's value. */
  void reach(int levels) {
    deepest = Math.max(deepest, depth + levels);
    if (deepest > Grammar.DEEPEST) {
      throw in.error(things + " are nested deeper than the limit of 1,000 levels");
    }
  }

  int depth() {
    return depth;
  }

  /** Returns the greatest depth since the last call. */
  int takeDeepest() {
    int result = deepest;
    deepest = 0;
    return result;
  }
}
