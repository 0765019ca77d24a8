package dev.settle.jit.deadness;

import dev.settle.dataflow.Solver;
import dev.settle.lattice.Flat;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/** The outermost loops of a graph, each with all that is inside it, its enters and its exits. */
final class LoopNests {
  static final int NONE = -1;

  /** The nodes that are in some nest. The lists below have an entry for each. */
  private final IntArrayList members = new IntArrayList();

  private final List<Frame> frames = new ArrayList<>();
  private final IntArrayList nests = new IntArrayList();

  private final int[] positions;
  private final List<IntArrayList> heads = new ArrayList<>();
  private final Map<Frame, Integer> firstHeads = new HashMap<>();

  LoopNests(SignalGraph graph, Solver solver) {
    positions = new int[graph.size()];
    Arrays.fill(positions, NONE);
    if (!graph.roles().contains(Role.Simple.NEXT_ITERATION)) {
      return;
    }
    FrameAnalysis analysis = new FrameAnalysis(graph);
    IntFunction<Flat<Frame>> facts = solver.solve(analysis);
    Map<Frame, Integer> numbers = new HashMap<>();
    for (int node = 0; node < graph.size(); node++) {
      boolean isExit = graph.role(node) == Role.Simple.EXIT;
      Frame frame =
          (isExit ? analysis.entering(node, facts) : facts.apply(node)).value().orElse(null);
      if (frame == null || !frame.isLoop()) {
        continue;
      }
      if (numbers.putIfAbsent(frame.outermost(), heads.size()) == null) {
        heads.add(new IntArrayList());
      }
      int nest = numbers.getOrDefault(frame.outermost(), NONE);
      positions[node] = members.size();
      members.add(node);
      frames.add(frame);
      nests.add(nest);
      if (graph.isLoopHead(node)) {
        heads.get(nest).add(node);
        firstHeads.putIfAbsent(frame, node);
      }
    }
  }

  int count() {
    return heads.size();
  }

  int memberCount() {
    return members.size();
  }

  int member(int position) {
    return members.get(position);
  }

  /** Returns a node's position among the members of all nests, or {@link #NONE}. */
  int position(int node) {
    return positions[node];
  }

  /** Returns the nest that a node is in, or {@link #NONE}. */
  int nest(int node) {
    return positions[node] == NONE ? NONE : nests.get(positions[node]);
  }

  Frame frame(int member) {
    return frames.get(positions[member]);
  }

  /** Returns the merges with a back edge, in all frames of a nest. */
  int[] heads(int nest) {
    return heads.get(nest).toArray();
  }

  /** Returns the first head of the frame that {@code head} is in. */
  int firstHead(int head) {
    return firstHeads.getOrDefault(frame(head), head);
  }
}
