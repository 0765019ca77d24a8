package dev.settle.properties.interpreter;

import dev.settle.graph.Block;
import dev.settle.graph.Op;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.eclipse.collections.api.list.primitive.ImmutableIntList;

/**
 * Names the place of a run in its calls and loops, so that two runs can be laid side by side. They
 * are at the same place after the same calls and the same number of turns of each structured loop.
 * In a loop of blocks, where a turn has no clear start, they must have taken the same path.
 */
final class Occurrences {
  private final Map<ImmutableIntList, Integer> entries = new HashMap<>();

  /** Returns the place of one more execution of a region or callee by an op at {@code outer}. */
  ImmutableIntList enter(ImmutableIntList outer, Op op) {
    ImmutableIntList site = outer.newWith(op.id());
    return site.newWith(entries.merge(site, 1, Integer::sum));
  }

  static boolean isOnCycle(Block block) {
    Set<Block> seen = new HashSet<>();
    Deque<Block> pending = new ArrayDeque<>(List.of(block));
    while (!pending.isEmpty()) {
      for (Block next : pending.pop().last().orElseThrow().successors()) {
        if (seen.add(next)) {
          pending.push(next);
        }
      }
    }
    return seen.contains(block);
  }
}
