package dev.settle.graph;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Copies ops and all inside them, without recursion. */
final class Copier {
  private final OpGraph graph;
  private final Map<Value, Value> values;
  private final Map<Block, Block> blocks = new HashMap<>();
  private final List<Op> originals = new ArrayList<>();
  private final List<Op> copies = new ArrayList<>();

  /** Copies into {@code graph}. {@code values} gains each copied value, keyed by its original. */
  Copier(OpGraph graph, Map<Value, Value> values) {
    this.graph = graph;
    this.values = values;
  }

  /** Returns copies that are in no block. Those of ops that use each other use each other. */
  List<Op> copy(List<Op> roots) {
    List<Op> copiedRoots = new ArrayList<>();
    for (Op root : roots) {
      for (Op op : root.preOrder()) {
        Op copy = copyShell(op);
        if (op == root) {
          copiedRoots.add(copy);
        } else {
          counterpart(op.block()).append(copy);
        }
      }
    }
    // An operand or a successor may stand later in the text than its user.
    for (int i = 0; i < copies.size(); i++) {
      Op original = originals.get(i);
      copies.get(i).setOperands(original.operands().stream().map(this::counterpart).toList());
      copies.get(i).setSuccessors(original.successors().stream().map(this::counterpart).toList());
    }
    return copiedRoots;
  }

  private Value counterpart(Value value) {
    return values.getOrDefault(value, value);
  }

  private Block counterpart(Block block) {
    return blocks.getOrDefault(block, block);
  }

  /** Copies all of an op but its operands, its successors and the ops in its blocks. */
  private Op copyShell(Op op) {
    List<Type> types = Builder.typesOf(op.results());
    Op copy = graph.newOp(op.name(), List.of(), types, op.attributes(), op.location());
    if (op.kind().isDisowned()) {
      copy.disown();
    }
    op.results().forEach(result -> pair(result, copy.result(result.index())));
    List<Region> regions = new ArrayList<>();
    for (Region region : op.regions()) {
      Region twin = graph.newRegion();
      region.blocks().forEach(block -> copyArguments(block, twin.addBlock()));
      regions.add(twin);
    }
    copy.addRegions(regions);
    originals.add(op);
    copies.add(copy);
    return copy;
  }

  private void copyArguments(Block block, Block twin) {
    blocks.put(block, twin);
    for (int i = 0; i < block.arguments().size(); i++) {
      Value.Argument argument = twin.addArgument(block.argument(i).type());
      argument.setLocation(block.argument(i).location());
      pair(block.argument(i), argument);
    }
  }

  private void pair(Value original, Value copy) {
    copy.takeNameOf(original);
    values.put(original, copy);
  }
}
