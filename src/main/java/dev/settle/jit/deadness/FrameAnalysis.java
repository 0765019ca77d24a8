package dev.settle.jit.deadness;

import dev.settle.dataflow.NumberedAnalysis;
import dev.settle.graph.algo.IntGraph;
import dev.settle.lattice.Flat;
import dev.settle.lattice.Lattice;
import dev.settle.lattice.Lattices;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;

/**
 * The frame that each node's outputs go to: for an {@code Enter} the one that it names, and for an
 * {@code Exit} the one around its loop. The fact is top where a malformed graph mixes frames.
 */
final class FrameAnalysis implements NumberedAnalysis<Flat<Frame>> {
  private final SignalGraph graph;
  private final Lattice<Flat<Frame>> lattice = Lattices.flat();
  private final Flat<Frame> topLevel = Flat.of(Frame.topLevel());

  FrameAnalysis(SignalGraph graph) {
    this.graph = graph;
  }

  @Override
  public String name() {
    return "frames";
  }

  @Override
  public Lattice<Flat<Frame>> lattice() {
    return lattice;
  }

  @Override
  public int size() {
    return graph.size();
  }

  @Override
  public void inputs(int node, IntConsumer to) {
    IntGraph inputs = graph.inputs();
    for (int edge = inputs.start(node); edge < inputs.end(node); edge++) {
      if (!graph.isBackEdge(inputs.neighbour(edge), node)) {
        to.accept(inputs.neighbour(edge));
      }
    }
  }

  @Override
  public Flat<Frame> transfer(int node, IntFunction<Flat<Frame>> facts) {
    Flat<Frame> entering = entering(node, facts);
    if (graph.role(node) instanceof Role.Enter enter) {
      return entering.value().map(frame -> Flat.of(frame.child(enter.frame()))).orElse(entering);
    }
    if (graph.role(node) == Role.Simple.EXIT) {
      return entering.value().map(frame -> Flat.of(frame.parent())).orElse(entering);
    }
    return entering;
  }

  /** Returns the frame that a node's inputs come from. */
  Flat<Frame> entering(int node, IntFunction<Flat<Frame>> facts) {
    IntGraph inputs = graph.inputs();
    Flat<Frame> frame = inputs.start(node) == inputs.end(node) ? topLevel : Flat.bottom();
    for (int edge = inputs.start(node); edge < inputs.end(node); edge++) {
      if (!graph.isBackEdge(inputs.neighbour(edge), node)) {
        frame = lattice.join(frame, facts.apply(inputs.neighbour(edge)));
      }
    }
    return frame;
  }
}
