package dev.settle.jit.contraction;

import dev.settle.jit.graph.JitGraph;
import dev.settle.placer.workgraph.WorkGraph;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The loop frame of each node. Frames are numbered from 0, which is outside of all loops. */
final class Frames {
  private record Frame(int number, String name, int parent) {}

  private final JitGraph graph;
  private final BitSet enters;
  private final BitSet exits;
  private final List<Frame> frames = new ArrayList<>();
  private final Map<String, Frame> byName = new HashMap<>();

  /** For each node, the frame that it is in. An Enter or Exit is inside its loop. */
  private final int[] own;

  /** For each node, the frame from which its inputs must come. */
  private final int[] ofInputs;

  /** For each node, the frame of its consumers. */
  private final int[] ofOutputs;

  Frames(JitGraph graph) {
    this.graph = graph;
    enters = graph.select(kind -> kind.is("Enter") || kind.is("RefEnter"));
    exits = graph.select(kind -> kind.is("Exit") || kind.is("RefExit"));
    own = new int[graph.size()];
    ofInputs = new int[graph.size()];
    ofOutputs = new int[graph.size()];
    named("", 0);
    if (!enters.isEmpty()) {
      for (int node = 0; node < graph.size(); node++) {
        assign(node);
      }
    }
  }

  boolean isEnter(int node) {
    return enters.get(node);
  }

  boolean isExit(int node) {
    return exits.get(node);
  }

  /** Node order is topological but for back edges, and those are last among a node's inputs. */
  private void assign(int node) {
    int first = graph.edges().firstIn(node);
    int frame = first == WorkGraph.END ? 0 : ofOutputs[graph.edges().source(first)];
    ofInputs[node] = frame;
    if (isEnter(node)) {
      Frame entered = named(frameName(node), frame);
      ofInputs[node] = entered.parent();
      frame = entered.number();
    }
    own[node] = frame;
    ofOutputs[node] = isExit(node) ? frames.get(frame).parent() : frame;
  }

  private String frameName(int enter) {
    return Optional.ofNullable(graph.node(enter))
        .flatMap(node -> node.attribute("frame_name"))
        .map(value -> value.getS().toStringUtf8())
        .orElse("");
  }

  private Frame named(String name, int parent) {
    Frame frame = byName.get(name);
    if (frame == null) {
      frame = new Frame(frames.size(), name, parent);
      frames.add(frame);
      byName.put(name, frame);
    }
    return frame;
  }

  /** Returns the first node with an input from another frame than its own, if there is one. */
  Optional<AbortReason> firstMismatch() {
    WorkGraph edges = graph.edges();
    for (int edge = 0; edge < edges.edgeCount() && count() > 1; edge++) {
      int input = edges.source(edge);
      int node = edges.target(edge);
      if (node != WorkGraph.SINK && ofOutputs[input] != ofInputs[node]) {
        return Optional.of(
            new AbortReason.MixedFrames(node, name(ofInputs[node]), input, name(ofOutputs[input])));
      }
    }
    return Optional.empty();
  }

  int count() {
    return frames.size();
  }

  int of(int node) {
    return own[node];
  }

  private String name(int frame) {
    return frames.get(frame).name();
  }
}
