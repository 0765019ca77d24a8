package dev.settle.graph.mlir.parse;

import dev.settle.graph.Block;
import dev.settle.graph.OpGraph;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** The labels of one region. A branch may name a block before its label comes. */
final class BlockScope {
  private final Scanner in;
  private final OpGraph graph;
  private final Map<String, Block> blocks = new HashMap<>();

  /** The offset of the first mention of each label that has not come yet. */
  private final Map<String, Integer> awaited = new LinkedHashMap<>();

  BlockScope(Scanner in, OpGraph graph) {
    this.in = in;
    this.graph = graph;
  }

  /** Reads a branch's target. */
  Block mention() {
    int offset = in.next();
    return mention(in.name('^', "a block"), offset);
  }

  /** Returns the block whose label is at {@code offset}, in text that has been passed. */
  Block mentionedAt(int offset) {
    return mention(in.source.text(offset, in.source.nameEnd(offset + 1)), offset);
  }

  private Block mention(String label, int offset) {
    Block block = blocks.get(label);
    if (block == null) {
      block = graph.newBlock();
      blocks.put(label, block);
      awaited.put(label, offset);
    }
    return block;
  }

  /** Reads a label, and returns its block, which is in no region yet. */
  Block define() {
    int offset = in.next();
    String label = in.name('^', "a block");
    Block block = mention(label, offset);
    if (awaited.remove(label) == null) {
      throw in.source.error(offset, "the block " + Source.quote(label) + " is defined twice");
    }
    return block;
  }

  void requireAllDefined() {
    if (!awaited.isEmpty()) {
      Map.Entry<String, Integer> first = awaited.entrySet().iterator().next();
      throw in.source.error(
          first.getValue(), "the block " + Source.quote(first.getKey()) + " is not defined");
    }
  }
}
