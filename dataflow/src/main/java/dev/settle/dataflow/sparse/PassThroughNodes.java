package dev.settle.dataflow.sparse;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.engine.Failures;
import dev.settle.dataflow.index.EdgeTerm;
import dev.settle.dataflow.index.Index;
import dev.settle.dataflow.index.OpInstances;
import dev.settle.dataflow.index.Terms;
import dev.settle.graph.Op;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.eclipse.collections.api.list.primitive.IntList;

/**
 * The nodes whose fact is just the join of other nodes' facts, because the analysis applies {@link
 * Analysis#onlyAt} other ops and their links only copy. Visiting one needs neither an op nor a call
 * of the analysis's functions, and fetching ops from memory is most of what a solve costs.
 */
final class PassThroughNodes {
  private final BitSet ofInputs = new BitSet();
  private final BitSet ofSources = new BitSet();
  private final BitSet withLinks = new BitSet();
  private final BitSet plainInstances = new BitSet();

  /** Returns whether a node's fact is the join of all that it reads. */
  boolean joinsInputs(int node) {
    return ofInputs.get(node);
  }

  /**
   * Returns whether a node has only links that copy, but also reads the values that their guards
   * test. Those are no part of its fact.
   */
  boolean joinsSources(int node) {
    return ofSources.get(node);
  }

  /**
   * Returns whether an op instance only hands on its inputs. A node may have such terms beside
   * others, as a value has going backward if just one of its many users concerns the analysis.
   */
  boolean isPlain(int instance) {
    return plainInstances.get(instance);
  }

  /** Finds the nodes. Call this once reachability is solved. */
  void find(OpEquations<?> equations, Rules.OnlyAt onlyAt) {
    Terms terms = equations.terms();
    ofInputs.set(0, terms.size());
    ofInputs.andNot(equations.index().control());
    BitSet involved = involvedInstances(equations, onlyAt);
    plainInstances.set(0, equations.index().instances().count());
    plainInstances.andNot(involved);
    for (int i = involved.nextSetBit(0); i >= 0; i = involved.nextSetBit(i + 1)) {
      terms.clearNodesWithTermsOf(i, ofInputs);
    }
    for (EdgeTerm edge : terms.edgeTerms()) {
      if (ofInputs.get(edge.to())) {
        classify(edge, equations);
      }
    }
    ofSources.and(ofInputs);
    ofInputs.andNot(ofSources);
  }

  private void classify(EdgeTerm edge, OpEquations<?> equations) {
    int node = edge.to();
    if (!(edge instanceof EdgeTerm.OverLink link)
        || !equations.reach().isOpen(link.point())
        || !equations.evaluator().onlyCopies(link.link())) {
      ofInputs.clear(node);
      return;
    }
    withLinks.set(node);
    if (!link.tested().isEmpty()) {
      ofSources.set(node);
      // Transfer functions' terms come first, and they have no single source.
      Terms terms = equations.terms();
      ofInputs.set(node, terms.isEdgeTerm(terms.start(node)));
    }
  }

  /**
   * Takes out the nodes whose equations an edit may have changed. What a link generates may depend
   * on the ops at either end, so no node with a link stays. The nodes that leave evaluate every
   * term.
   */
  void reconsider(IntList nodes) {
    nodes.forEach(ofInputs::clear);
    ofInputs.andNot(withLinks);
    withLinks.clear();
    ofSources.clear();
    plainInstances.clear();
  }

  /** Returns the instances that concern the analysis, take part in a flow or are dead. */
  private static BitSet involvedInstances(OpEquations<?> equations, Rules.OnlyAt onlyAt) {
    Index index = equations.index();
    Reachability reach = equations.reach();
    OpInstances instances = index.instances();
    BitSet involved = instances.withFlow();
    index.addInstances(concerning(equations, onlyAt), involved);
    if (!reach.allOpen()) {
      for (int instance = 0; instance < instances.count(); instance++) {
        if (!reach.isOpen(instances.point(instance))) {
          involved.set(instance);
        }
      }
    }
    return involved;
  }

  private static List<Op> concerning(OpEquations<?> equations, Rules.OnlyAt onlyAt) {
    List<Op> ops = new ArrayList<>();
    for (Op op : onlyAt.candidates().apply(equations.index().graph())) {
      try {
        if (onlyAt.test().test(op)) {
          ops.add(op);
        }
      } catch (RuntimeException | AssertionError failure) {
        throw Failures.thrownBy(equations.name(), op, failure);
      }
    }
    return ops;
  }
}
