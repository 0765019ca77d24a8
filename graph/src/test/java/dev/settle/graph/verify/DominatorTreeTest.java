package dev.settle.graph.verify;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.settle.graph.Block;
import dev.settle.graph.Builder;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Region;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

class DominatorTreeTest {
  private final Random random = new Random(1);

  @Test
  void aBlockDominatesThoseThatCannotBeReachedWithoutIt() {
    for (int trial = 0; trial < 300; trial++) {
      Region region = randomRegion();
      DominatorTree tree = new DominatorTree(region);
      Set<Block> reachable = reach(region, block -> true);
      for (Block first : region.blocks()) {
        assertEquals(reachable.contains(first), tree.isReachable(first));
        Set<Block> without = reach(region, block -> block != first);
        for (Block second : reachable) {
          assertEquals(!without.contains(second), tree.dominates(first, second), "trial " + trial);
        }
      }
    }
  }

  private Region randomRegion() {
    Region region = Builder.function(new OpGraph(), "f").block().region();
    int targets = 1 + random.nextInt(14);
    for (int i = 0; i < targets; i++) {
      region.addBlock();
    }
    List<Block> blocks = region.blocks();
    for (Block block : blocks) {
      Block[] successors =
          random
              .ints(1 + random.nextInt(3), 1, blocks.size())
              .mapToObj(blocks::get)
              .toArray(Block[]::new);
      Builder.atEnd(block).op("a.branch").to(successors).build();
    }
    return region;
  }

  private static Set<Block> reach(Region region, Predicate<Block> isOpen) {
    Set<Block> reached = new HashSet<>();
    Deque<Block> pending = new ArrayDeque<>(List.of(region.entry()));
    while (!pending.isEmpty()) {
      Block block = pending.pop();
      if (isOpen.test(block) && reached.add(block)) {
        pending.addAll(block.last().orElseThrow().successors());
      }
    }
    return reached;
  }
}
