package dev.settle.graph.verify;

import dev.settle.graph.Block;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Region;
import dev.settle.graph.Trait;
import dev.settle.graph.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Checks that each operand is defined before its use. It must be shown the ops in pre-order. */
final class Dominance {
  /**
   * What is known of a block once the op that holds it has been visited.
   *
   * @param depth how many ops hold it, less one
   * @param isolation the depth of the body of the innermost function or module around it
   * @param tree the dominators of its region, if that has several blocks
   */
  private record Place(Region region, int depth, int isolation, @Nullable DominatorTree tree) {}

  private final @Nullable Place[] places;
  private final boolean[] visited;
  private final RuleTable rules;

  /** The ops that hold the one being visited, by the depth of their blocks. */
  private final List<Op> holders = new ArrayList<>();

  Dominance(OpGraph graph, RuleTable rules) {
    this.rules = rules;
    places = new Place[graph.blockIdBound()];
    visited = new boolean[graph.opIdBound()];
  }

  void visit(Op op) {
    for (int i = 0; i < op.operandCount(); i++) {
      if (!isEarlierInBlock(op.operand(i), op)) {
        checkOperand(op, i);
      }
    }
    visited[op.id()] = true;
    if (!op.regions().isEmpty()) {
      enter(op);
    }
  }

  private boolean isEarlierInBlock(Value value, Op user) {
    if (value instanceof Value.Argument argument) {
      return argument.block() == user.block();
    }
    return visited[value.owner().id()] && value.owner().block() == user.block();
  }

  private void enter(Op op) {
    Place outer = op.parent().isEmpty() ? null : places[op.block().id()];
    int depth = outer == null ? 0 : outer.depth() + 1;
    boolean isolates = outer == null || op.has(Trait.ISOLATED);
    int isolation = outer == null || isolates ? depth : outer.isolation();
    if (outer != null) {
      while (holders.size() > outer.depth()) {
        holders.remove(holders.size() - 1);
      }
      holders.add(op);
    }
    for (int r = 0; r < op.regions().size(); r++) {
      Region region = op.region(r);
      List<Block> blocks = region.blocks();
      DominatorTree tree = blocks.size() > 1 ? new DominatorTree(region) : null;
      Place place = new Place(region, depth, isolation, tree);
      for (int b = 0; b < blocks.size(); b++) {
        places[blocks.get(b).id()] = place;
      }
    }
  }

  private void checkOperand(Op op, int index) {
    Value value = op.operand(index);
    Block home = homeOf(value);
    Place there = home == null ? null : places[home.id()];
    Place here = places[op.block().id()];
    if (home == null || there == null || here == null || there.depth() > here.depth()) {
      throw undominated(op, index);
    }
    Op user = there.depth() == here.depth() ? op : holders.get(there.depth());
    if (user.block().region() != there.region()) {
      throw undominated(op, index);
    }
    if (there.depth() < here.isolation()) {
      throw new Violation(
          op, "uses " + value + ", which is defined outside its function or module");
    }
    if (!dominates(value, home, user, there.tree())) {
      throw undominated(op, index);
    }
  }

  private static @Nullable Block homeOf(Value value) {
    if (value instanceof Value.Argument argument) {
      return argument.block();
    }
    return value.owner().parent().isPresent() ? value.owner().block() : null;
  }

  /** {@code user} is the use's op, or the op around it that is in the value's own region. */
  private boolean dominates(Value value, Block home, Op user, @Nullable DominatorTree tree) {
    if (tree != null && (home != user.block() || !tree.isReachable(home))) {
      return tree.dominates(home, user.block());
    }
    return value instanceof Value.Argument
        || (visited[value.owner().id()] && value.owner() != user)
        || (tree == null && mayComeInAnyOrder(user));
  }

  /**
   * Order means nothing in a module, where the holder's rule says so, and, for all that Settle can
   * tell, in the one block of an op that has no rule and is no function.
   */
  private boolean mayComeInAnyOrder(Op user) {
    Op holder = user.block().owner();
    if (holder.has(Trait.SYMBOL_TABLE)) {
      return true;
    }
    Optional<OpRule> rule = rules.get(holder.kind());
    return rule.isPresent() ? rule.get().allowsForwardUse(user) : !holder.has(Trait.FUNCTION);
  }

  private static Violation undominated(Op op, int index) {
    return new Violation(
        op, "uses " + op.operand(index) + ", whose definition does not dominate operand #" + index);
  }
}
