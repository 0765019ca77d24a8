package dev.settle.planning.search;

import static java.lang.Double.POSITIVE_INFINITY;

import java.util.Arrays;

/** A graph that is rebuilt for every move, without allocating, to find its longest path. */
final class BlockGraph {
  private static final int ABSENT = -2;
  private static final int END = -1;

  private final int[] firstEdge;
  private final int[] nextEdge;
  private final int[] target;
  private final int[] waiting;
  private final double[] start;
  private final int[] blocks;
  private final int[] ready;
  private int blockCount;
  private int edgeCount;

  BlockGraph(int mostBlocks, int mostEdges) {
    firstEdge = new int[mostBlocks];
    Arrays.fill(firstEdge, ABSENT);
    nextEdge = new int[mostEdges];
    target = new int[mostEdges];
    waiting = new int[mostBlocks];
    start = new double[mostBlocks];
    blocks = new int[mostBlocks];
    ready = new int[mostBlocks];
  }

  void clear() {
    for (int i = 0; i < blockCount; i++) {
      firstEdge[blocks[i]] = ABSENT;
    }
    blockCount = 0;
    edgeCount = 0;
  }

  void addBlock(int block) {
    if (firstEdge[block] == ABSENT) {
      firstEdge[block] = END;
      waiting[block] = 0;
      start[block] = 0;
      blocks[blockCount++] = block;
    }
  }

  /** Adds both blocks and, if they differ, an edge between them. */
  void addEdge(int from, int to) {
    addBlock(from);
    addBlock(to);
    if (from != to) {
      target[edgeCount] = to;
      nextEdge[edgeCount] = firstEdge[from];
      firstEdge[from] = edgeCount++;
      waiting[to]++;
    }
  }

  /** Returns the last finish, or infinity if there is a cycle. */
  double longestPath(double[] duration) {
    int readyCount = 0;
    for (int i = 0; i < blockCount; i++) {
      if (waiting[blocks[i]] == 0) {
        ready[readyCount++] = blocks[i];
      }
    }
    double last = 0;
    for (int i = 0; i < readyCount; i++) {
      double finish = start[ready[i]] + duration[ready[i]];
      last = Math.max(last, finish);
      for (int edge = firstEdge[ready[i]]; edge != END; edge = nextEdge[edge]) {
        int to = target[edge];
        start[to] = Math.max(start[to], finish);
        if (--waiting[to] == 0) {
          ready[readyCount++] = to;
        }
      }
    }
    return readyCount == blockCount ? last : POSITIVE_INFINITY;
  }
}
