package dev.settle.dataflow.index;

import dev.settle.dataflow.Boundary;
import dev.settle.dataflow.Direction;
import dev.settle.dataflow.Link;
import dev.settle.graph.Use;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/** Patches the {@link Terms} of one direction for an {@link IndexEditor}. */
final class TermEditor {
  private final Index index;
  private final OpInstances instances;
  private final Terms terms;
  private final int mostTerms;
  private final IntArrayList changed = new IntArrayList();

  /** The edge terms that carry each operand, by their places in {@link Terms#edgeTerms}. */
  private final Map<Use, IntArrayList> carrying = new HashMap<>();

  TermEditor(Index index, Terms terms, int nodeCount) {
    this.index = index;
    this.instances = index.instances();
    this.terms = terms;
    terms.makeRoom(nodeCount);
    mostTerms = 2 * terms.termBound() + 4 * nodeCount;
    List<EdgeTerm> edgeTerms = terms.edgeTerms();
    for (int which = 0; which < edgeTerms.size(); which++) {
      Optional<Use> use = useOf(edgeTerms.get(which));
      if (use.isPresent()) {
        carrying.computeIfAbsent(use.get(), unused -> new IntArrayList(2)).add(which);
      }
    }
  }

  private static Optional<Use> useOf(EdgeTerm term) {
    if (term instanceof EdgeTerm.OverLink over) {
      return over.link().use();
    }
    return term instanceof EdgeTerm.AtBoundary at ? at.boundary().use() : Optional.empty();
  }

  Direction direction() {
    return terms.direction();
  }

  /** Returns whether the terms that were left behind have come to take too much memory. */
  boolean isFull() {
    return terms.termBound() > mostTerms;
  }

  void noteChanged(int node) {
    changed.add(node);
  }

  /** Returns the nodes whose equations changed since the last call. */
  IntList takeChanged() {
    IntList nodes = changed.distinct();
    changed.clear();
    return nodes;
  }

  /** Gives each output of a plain op's instance its term. */
  void addTerms(int instance) {
    int[] outputs = outputsOf(instance);
    for (int output = 0; output < outputs.length; output++) {
      add(outputs[output], instance, output);
    }
  }

  void removeTerms(int instance) {
    int[] outputs = outputsOf(instance);
    for (int output = 0; output < outputs.length; output++) {
      remove(outputs[output], instance, output);
    }
  }

  private int[] outputsOf(int instance) {
    IntArrayList outputs = new IntArrayList();
    terms.forEachOutput(instance, outputs::add);
    return outputs.toArray();
  }

  /** Follows an operand's port from an old node to the one that it has now. */
  void moveOperand(int instance, int operand, int oldNode) {
    int port = instances.operandPort(instance, operand);
    if (direction() == Direction.FORWARD) {
      terms.forEachOutput(instance, changed::add);
      if (terms.joinNode(instance) >= 0) {
        changed.add(terms.joinNode(instance));
      }
    } else if (!instances.isCarried(port)) {
      remove(oldNode, instance, operand);
      add(instances.node(port), instance, operand);
    }
  }

  /** Makes the edge terms that carry an operand carry its new value. */
  void follow(Use use) {
    for (int which : carrying.getOrDefault(use, new IntArrayList()).toArray()) {
      EdgeTerm old = terms.edgeTerms().get(which);
      EdgeTerm term =
          old instanceof EdgeTerm.OverLink over ? relinked(over, use) : movedBoundary(old, use);
      terms.setEdgeTerm(which, term);
      remove(old.to(), Terms.EDGE_TERM, which);
      add(term.to(), Terms.EDGE_TERM, which);
    }
  }

  private EdgeTerm relinked(EdgeTerm.OverLink over, Use use) {
    Link old = over.link();
    Link link = new Link(old.from(), old.use(), use.value(), old.target(), old.guard(), false);
    boolean isForward = direction() == Direction.FORWARD;
    int from = isForward ? nodeBeside(over.from(), use) : over.from();
    int to = isForward ? over.to() : nodeBeside(over.to(), use);
    return new EdgeTerm.OverLink(link, from, to, over.point(), over.tested(), over.testedNodes());
  }

  private EdgeTerm movedBoundary(EdgeTerm old, Use use) {
    Boundary boundary = new Boundary(use.value(), Optional.of(use));
    return new EdgeTerm.AtBoundary(boundary, nodeBeside(old.to(), use), old.point());
  }

  /** Returns the node of a use's value, in the context of the node that it had. */
  private int nodeBeside(int oldNode, Use use) {
    return index.context(oldNode).node(use.value());
  }

  private void add(int node, int instance, int which) {
    int term = terms.add(node, instance, which);
    changed.add(node);
    if (index.key().conditional()) {
      NodesByPoint.of(index, terms).add(terms.point(term), node);
    }
  }

  private void remove(int node, int instance, int which) {
    terms.remove(node, instance, which);
    changed.add(node);
  }
}
