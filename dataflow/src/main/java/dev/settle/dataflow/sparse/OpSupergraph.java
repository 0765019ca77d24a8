package dev.settle.dataflow.sparse;

import dev.settle.dataflow.Direction;
import dev.settle.dataflow.index.CallJump;
import dev.settle.dataflow.index.ControlPoint;
import dev.settle.dataflow.index.EdgeTerm;
import dev.settle.dataflow.index.EdgeTerm.OfControl.Role;
import dev.settle.dataflow.index.Index;
import dev.settle.dataflow.index.Terms;
import dev.settle.dataflow.summary.Supergraph;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.Value;
import dev.settle.graph.algo.IntGraph;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.jspecify.annotations.Nullable;

/**
 * The {@link Terms} of one direction as a {@link Supergraph}, with the same numbers for nodes and
 * terms. A term that crosses a call goes through that call's ports. One that reads another function
 * in any other way, as at an op of unknown flow, gets the fact of all its calls.
 */
final class OpSupergraph {
  private final Index index;
  private final Terms terms;
  private final Supergraph graph;
  private final boolean isForward;

  /** By node: the op of the function that holds it. */
  private final @Nullable Op[] functions;

  private final Set<@Nullable Op> called = new HashSet<>();

  /** By term: the node in whose equation it stands. */
  private final IntArrayList nodes = new IntArrayList();

  OpSupergraph(Index index, Terms terms) {
    this.index = index;
    this.terms = terms;
    this.graph = new Supergraph(terms.size());
    this.isForward = terms.direction() == Direction.FORWARD;
    this.functions = new Op[terms.size()];
    for (int node = 0; node < terms.size(); node++) {
      functions[node] = functionOf(node);
      for (int term = terms.start(node); term < terms.end(node); term++) {
        nodes.add(node);
      }
    }
    nodes.forEachWithIndex(this::noteCallee);
    for (int node = 0; node < terms.size(); node++) {
      addTerms(node);
    }
  }

  Supergraph graph() {
    return graph;
  }

  int nodeOf(int term) {
    return nodes.get(term);
  }

  private @Nullable Op functionOf(int node) {
    Optional<Op> home = terms.homeOfControl(node);
    if (home.isPresent()) {
      return Func.enclosing(home.get()).map(Func::op).orElse(null);
    }
    Value value = index.value(node);
    if (value == null && terms.start(node) == terms.end(node)) {
      return null;
    }
    Op op = value == null ? terms.op(terms.start(node)) : value.owner();
    return Func.enclosing(op).map(Func::op).orElse(null);
  }

  private EdgeTerm.@Nullable OfControl controlOf(int term) {
    return terms.isEdgeTerm(term) && terms.edgeTerm(term) instanceof EdgeTerm.OfControl control
        ? control
        : null;
  }

  private void noteCallee(int node, int term) {
    EdgeTerm.OfControl control = controlOf(term);
    if (control != null && control.role() == Role.ENTERS_CALLEE && control.call() >= 0) {
      called.add(functions[node]);
    }
    CallJump jump = jumpOf(term);
    if (jump != null && enters(jump)) {
      called.add(functions[node]);
    }
    if (jump != null && leaves(jump)) {
      called.add(functions[terms.source(term)]);
    }
  }

  private @Nullable CallJump jumpOf(int term) {
    return isLink(term) ? index.callJump(terms.point(term)) : null;
  }

  private boolean isLink(int term) {
    return terms.isEdgeTerm(term)
        && (terms.edgeTerm(term) instanceof EdgeTerm.OverLink
            || terms.edgeTerm(term) instanceof EdgeTerm.IntoHub);
  }

  private boolean enters(CallJump jump) {
    return isForward ? jump.entersCallee() : jump.leavesCallee();
  }

  private boolean leaves(CallJump jump) {
    return isForward ? jump.leavesCallee() : jump.entersCallee();
  }

  private void addTerms(int node) {
    if (terms.isJoinNode(node)) {
      graph.makeJoinNode(node);
    }
    // Inputs are declared by node, so the first term that is no link stands for all such.
    boolean isDeclared = false;
    for (int term = terms.start(node); term < terms.end(node); term++) {
      int target = targetOf(term);
      IntArrayList reads = new IntArrayList(1);
      EdgeTerm.OfControl control = controlOf(term);
      if (control != null) {
        reads.add(source(control));
      } else if (isLink(term)) {
        addLinkReads(term, reads);
      } else if (!isDeclared && target == node) {
        IntGraph inputs = terms.inputs();
        for (int edge = inputs.start(node); edge < inputs.end(node); edge++) {
          reads.add(seenFrom(node, inputs.neighbour(edge)));
        }
        isDeclared = true;
      }
      graph.addTerm(target, reads);
    }
  }

  private void addLinkReads(int term, IntArrayList reads) {
    reads.add(source(term));
    testedNodes(term).forEach(node -> reads.add(tested(term, node)));
  }

  private IntList testedNodes(int term) {
    return terms.edgeTerm(term) instanceof EdgeTerm.OverLink link
        ? link.testedNodes()
        : new IntArrayList(0);
  }

  /** Returns the term's own node, or the port through which it enters that node's function. */
  private int targetOf(int term) {
    int node = nodeOf(term);
    EdgeTerm.OfControl control = controlOf(term);
    if (control != null
        && control.role() == Role.ENTERS_CALLEE
        && called.contains(functions[node])) {
      return graph.passedTo(control.call() < 0 ? Supergraph.OUTSIDE : control.call(), node);
    }
    CallJump jump = jumpOf(term);
    if (jump != null) {
      return jump.isKnown() && enters(jump) ? graph.passedTo(jump.call(), node) : node;
    }
    boolean isFromOutside =
        terms.isEdgeTerm(term)
            && called.contains(functions[node])
            && isFromUnseenCaller(terms.edgeTerm(term));
    return isFromOutside ? graph.passedTo(Supergraph.OUTSIDE, node) : node;
  }

  /** What such a caller passes must not come back at the calls that are seen. */
  private boolean isFromUnseenCaller(EdgeTerm term) {
    boolean isOnJump = index.point(term.point()) instanceof ControlPoint.OfJump;
    if (term instanceof EdgeTerm.OverLink link) {
      // A hub into which nothing goes is in no function, and what its links add must still return.
      Op sender = functions[link.from()];
      return link.link().isAssumed()
          && !isOnJump
          && sender != null
          && sender != functions[link.to()];
    }
    if (!(term instanceof EdgeTerm.AtBoundary at)) {
      return false;
    }
    return isForward
        ? !isOnJump
            && at.boundary().value() instanceof Value.Argument argument
            && argument.function().isPresent()
        : at.boundary().op().isReturn();
  }

  /** Returns where a term finds the fact of a node that it reads. */
  int read(int term, int node) {
    EdgeTerm.OfControl control = controlOf(term);
    if (control != null) {
      return source(control);
    }
    if (!isLink(term)) {
      return seenFrom(nodeOf(term), node);
    }
    return node == terms.source(term) ? source(term) : tested(term, node);
  }

  /**
   * Returns where else a term finds that fact, or -1. In a recursive function, a link may carry the
   * callee's copy of a value and test the caller's.
   */
  int secondRead(int term, int node) {
    boolean isBoth =
        jumpOf(term) != null && node == terms.source(term) && testedNodes(term).contains(node);
    return isBoth ? tested(term, node) : -1;
  }

  private int source(EdgeTerm.OfControl term) {
    if (term.role() == Role.DECIDES || term.role() == Role.PASSES) {
      return seenFrom(term.to(), term.from());
    }
    if (term.call() < 0) {
      return graph.joinedOverCalls(term.from());
    }
    return term.role() == Role.LEAVES_CALLEE
        ? graph.returnedFrom(term.call(), term.from())
        : term.from();
  }

  private int source(int term) {
    CallJump jump = jumpOf(term);
    int source = terms.source(term);
    if (jump == null) {
      return seenFrom(nodeOf(term), source);
    }
    if (!jump.isKnown()) {
      return graph.joinedOverCalls(source);
    }
    return leaves(jump) ? graph.returnedFrom(jump.call(), source) : source;
  }

  private int tested(int term, int node) {
    CallJump jump = jumpOf(term);
    if (jump == null) {
      return seenFrom(nodeOf(term), node);
    }
    return jump.testsInCallee() ? graph.returnedFrom(jump.call(), node) : node;
  }

  private int seenFrom(int reader, int node) {
    return functions[reader] == functions[node] ? node : graph.joinedOverCalls(node);
  }
}
