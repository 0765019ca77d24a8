package dev.settle.graph.verify;

import dev.settle.graph.Block;
import dev.settle.graph.Op;
import dev.settle.graph.Region;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.eclipse.collections.impl.map.mutable.primitive.IntIntHashMap;

/**
 * Says which blocks of a region dominate which, by Lengauer and Tarjan's algorithm with path
 * compression. Blocks are numbered in depth-first order from the entry.
 */
public final class DominatorTree {
  private static final int NONE = -1;

  private record Edge(int from, Block to) {}

  private final IntIntHashMap numberById = new IntIntHashMap();
  private final IntArrayList parents = new IntArrayList();
  private final List<IntArrayList> predecessors = new ArrayList<>();
  private final int[] semidominators;
  private final int[] ancestors;
  private final int[] labels;
  private final IntArrayList path = new IntArrayList();

  /** A block dominates those whose start lies within its size from its own. */
  private final int[] starts;

  private final int[] sizes;

  /** Works out the tree of a region that has at least one block. */
  public DominatorTree(Region region) {
    search(region);
    int count = parents.size();
    semidominators = new int[count];
    Arrays.setAll(semidominators, block -> block);
    labels = semidominators.clone();
    ancestors = new int[count];
    Arrays.fill(ancestors, NONE);
    starts = new int[count];
    sizes = new int[count];
    layOut(immediateDominators());
  }

  boolean isReachable(Block block) {
    return numberById.containsKey(block.id());
  }

  /** Every block dominates one that cannot be reached. */
  boolean dominates(Block first, Block second) {
    int a = numberById.getIfAbsent(first.id(), NONE);
    int b = numberById.getIfAbsent(second.id(), NONE);
    return b == NONE || (a != NONE && covers(a, b));
  }

  /** Returns whether every path to {@code block} takes the edge from one block to its successor. */
  public boolean edgeDominates(Block from, Block to, Block block) {
    if (!isReachable(block) || !dominates(to, block)) {
      return false;
    }
    int source = numberById.getIfAbsent(from.id(), NONE);
    int target = numberById.get(to.id());
    return predecessors.get(target).allSatisfy(other -> other == source || covers(target, other));
  }

  private boolean covers(int a, int b) {
    return starts[a] <= starts[b] && starts[b] < starts[a] + sizes[a];
  }

  private void search(Region region) {
    Deque<Edge> pending = new ArrayDeque<>();
    pending.push(new Edge(NONE, region.entry()));
    while (!pending.isEmpty()) {
      Edge edge = pending.pop();
      int number = numberById.getIfAbsentPut(edge.to().id(), parents.size());
      if (number == parents.size()) {
        parents.add(edge.from());
        predecessors.add(new IntArrayList(2));
        for (Block target : edge.to().last().map(Op::successors).orElse(List.of())) {
          if (region.contains(target)) {
            pending.push(new Edge(number, target));
          }
        }
      }
      if (edge.from() != NONE) {
        predecessors.get(number).add(edge.from());
      }
    }
  }

  private int[] immediateDominators() {
    int count = parents.size();
    int[] dominators = new int[count];
    int[] firstInBucket = new int[count];
    int[] nextInBucket = new int[count];
    Arrays.fill(firstInBucket, NONE);
    for (int block = count - 1; block > 0; block--) {
      IntArrayList sources = predecessors.get(block);
      for (int i = 0; i < sources.size(); i++) {
        int candidate = semidominators[evaluate(sources.get(i))];
        semidominators[block] = Math.min(semidominators[block], candidate);
      }
      nextInBucket[block] = firstInBucket[semidominators[block]];
      firstInBucket[semidominators[block]] = block;
      int parent = parents.get(block);
      ancestors[block] = parent;
      for (int waiting = firstInBucket[parent]; waiting != NONE; waiting = nextInBucket[waiting]) {
        int least = evaluate(waiting);
        dominators[waiting] = semidominators[least] < semidominators[waiting] ? least : parent;
      }
      firstInBucket[parent] = NONE;
    }
    for (int block = 1; block < count; block++) {
      if (dominators[block] != semidominators[block]) {
        dominators[block] = dominators[dominators[block]];
      }
    }
    return dominators;
  }

  /** Returns the block with the least semidominator on the path up to the root of the forest. */
  private int evaluate(int block) {
    for (int v = block; ancestors[v] != NONE && ancestors[ancestors[v]] != NONE; v = ancestors[v]) {
      path.add(v);
    }
    while (path.notEmpty()) {
      int v = path.removeAtIndex(path.size() - 1);
      if (semidominators[labels[ancestors[v]]] < semidominators[labels[v]]) {
        labels[v] = labels[ancestors[v]];
      }
      ancestors[v] = ancestors[ancestors[v]];
    }
    return labels[block];
  }

  /** A block's dominator has a lower number, so two sweeps lay out the tree. */
  private void layOut(int[] dominators) {
    Arrays.fill(sizes, 1);
    for (int block = sizes.length - 1; block > 0; block--) {
      sizes[dominators[block]] += sizes[block];
    }
    int[] used = new int[sizes.length];
    for (int block = 1; block < sizes.length; block++) {
      int dominator = dominators[block];
      starts[block] = starts[dominator] + 1 + used[dominator];
      used[dominator] += sizes[block];
    }
  }
}
