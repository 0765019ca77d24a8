package dev.settle.graph;

import dev.settle.lattice.device.DeviceSet;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The blocks that make up one body of an op. Control enters at the first. */
public final class Region {
  private final OpGraph graph;
  private final List<Block> blocks = new ArrayList<>(1);
  @Nullable Op owner;

  /** The device of the enclosing {@link Trait#DEVICE_SCOPE}. */
  DeviceSet launchDevices = DeviceSet.EMPTY;

  Region(OpGraph graph) {
    this.graph = graph;
  }

  /**
   * Returns the op that holds this region.
   *
   * @throws IllegalStateException if no op does yet
   */
  public Op owner() {
    if (owner == null) {
      throw new IllegalStateException("the region belongs to no op");
    }
    return owner;
  }

  /** Returns the blocks in text order. */
  public List<Block> blocks() {
    return Collections.unmodifiableList(blocks);
  }

  /** Returns whether {@code block} is directly in this region. */
  public boolean contains(Block block) {
    return block.region == this;
  }

  /** Returns whether there is no block, as in a function's declaration. */
  public boolean isEmpty() {
    return blocks.isEmpty();
  }

  /** Returns the first block, which must exist. */
  public Block entry() {
    return blocks.get(0);
  }

  /** Returns the ops that leave the region: each block's last, unless it branches to a block. */
  public List<Op> exits() {
    List<Op> exits = new ArrayList<>(1);
    for (Block block : blocks) {
      block.last().filter(last -> last.successors().isEmpty()).ifPresent(exits::add);
    }
    return exits;
  }

  /** Appends a new, empty block and returns it. */
  public Block addBlock() {
    Block block = graph.newBlock();
    append(block);
    return block;
  }

  /** Appends a block that is in no region yet. */
  public void append(Block block) {
    if (block.region != null || !block.graph().isSame(graph)) {
      throw new IllegalArgumentException("the block belongs to another region or graph");
    }
    block.region = this;
    blocks.add(block);
    graph.edits().restructured();
    if (!launchDevices.isEmpty()) {
      block.forEach(Op::refreshDevices);
    }
  }

  void attachTo(Op op) {
    if (owner != null || !op.graph().isSame(graph)) {
      throw new IllegalArgumentException("the region belongs to another op or graph");
    }
    owner = op;
    inherit(op.launchDevices());
  }

  void inherit(DeviceSet devices) {
    if (!devices.equals(launchDevices)) {
      launchDevices = devices;
      blocks.forEach(block -> block.forEach(Op::refreshDevices));
    }
  }
}
