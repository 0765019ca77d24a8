package dev.settle.dataflow.analyses;

import dev.settle.graph.Attributes;
import dev.settle.graph.Block;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Region;
import dev.settle.graph.Trait;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import dev.settle.graph.flow.Guard;
import dev.settle.graph.verify.DominatorTree;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.eclipse.collections.impl.factory.primitive.LongLists;

/**
 * Finds the test that a value must have passed to reach one of its users. A loop of blocks often
 * tests its counter in the header, and then uses it in the body without handing it on.
 */
final class PassedTests implements OpGraph.Cache {
  private final Map<Region, DominatorTree> dominators = new ConcurrentHashMap<>();

  private PassedTests() {}

  /**
   * Returns the way taken by the branch that ends the block of an operand, if only one leads here.
   */
  static Optional<Guard.Test> before(Use use) {
    Value value = use.value();
    Block home =
        value instanceof Value.Argument argument ? argument.block() : value.owner().block();
    Op branch = home.last().orElse(use.user());
    if (!branch.has(Trait.CONDITIONAL_BRANCH)
        || branch.successors().size() != 2
        || branch.successors().get(0) == branch.successors().get(1)) {
      return Optional.empty();
    }
    Block here = use.user().block();
    while (here.region() != home.region()) {
      here = here.owner().block();
    }
    DominatorTree tree = treeOf(home);
    for (Block target : branch.successors()) {
      if (tree.edgeDominates(home, target, here)) {
        boolean isTrue = target == branch.successors().get(0);
        return Optional.of(new Guard.Test(branch.operand(0), LongLists.immutable.of(0), !isTrue));
      }
    }
    return Optional.empty();
  }

  private static DominatorTree treeOf(Block block) {
    PassedTests cache =
        block.graph().cached(PassedTests.class, PassedTests.class, PassedTests::new);
    return cache.dominators.computeIfAbsent(block.region(), DominatorTree::new);
  }

  @Override
  public boolean isOutdatedBy(Op op, String attribute, Attributes before) {
    return false;
  }
}
