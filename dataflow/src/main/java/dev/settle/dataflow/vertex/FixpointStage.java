package dev.settle.dataflow.vertex;

import dev.settle.dataflow.GraphChain;
import dev.settle.dataflow.engine.EquationSystem;
import dev.settle.dataflow.engine.Fixpoint;
import dev.settle.dataflow.engine.Options;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/** A stage whose equations go to the engine as they are. */
final class FixpointStage<V, E> implements Stage<V, E> {
  private final List<VertexTerms<V, E, ?>> members;
  private final List<VertexEquations<V, E, ?>> equations = new ArrayList<>();
  private final EquationSystem system;
  private final Fixpoint fixpoint;

  FixpointStage(List<VertexTerms<V, E, ?>> members, Options options) {
    this.members = members;
    for (VertexTerms<V, E, ?> terms : members) {
      equations.add(new VertexEquations<>(terms, equations, options.checked()));
    }
    system = new EquationSystem(equations);
    fixpoint = new Fixpoint(system, system.schedule(), options);
  }

  @Override
  public List<VertexTerms<V, E, ?>> members() {
    return members;
  }

  @Override
  public void solve() {
    fixpoint.solve();
  }

  @Override
  public BitSet repair(BitSet changed) {
    equations.forEach(VertexEquations::forgetAnswers);
    return repair(changed, new IntArrayList());
  }

  private BitSet repair(BitSet changed, IntArrayList dirty) {
    for (VertexEquations<V, E, ?> each : equations) {
      int offset = system.variable(each, 0);
      each.terms.termsAt(changed).forEach(term -> dirty.add(offset + each.terms.node(term)));
    }
    BitSet vertices = new BitSet();
    fixpoint.repair(dirty).forEach(variable -> vertices.set(vertexOf(variable)));
    return vertices;
  }

  private int vertexOf(int variable) {
    return members
        .get(equations.indexOf(system.analysis(variable)))
        .vertexNumber(system.node(variable));
  }

  @Override
  public BitSet solveAfter(Stage<V, E> earlier, BitSet changed) {
    FixpointStage<V, E> old = (FixpointStage<V, E>) earlier;
    List<Renumbering> renumberings = new ArrayList<>();
    BitSet reshaped = new BitSet();
    IntArrayList dirty = new IntArrayList();
    IntArrayList lost = new IntArrayList();
    for (int i = 0; i < members.size(); i++) {
      Renumbering renumbering = Renumbering.between(old.members.get(i), members.get(i));
      renumberings.add(renumbering);
      reshaped.or(renumbering.reshapedVertices());
      inherit(equations.get(i), old.equations.get(i), renumbering);
      int offset = system.variable(equations.get(i), 0);
      int oldOffset = old.system.variable(old.equations.get(i), 0);
      renumbering.nodesWithNewTerms().forEach(node -> dirty.add(offset + node));
      renumbering.oldNodesWithLostTerms().forEach(node -> lost.add(oldOffset + node));
    }
    for (int variable : old.cyclesFrom(lost).toArray()) {
      int member = old.equations.indexOf(old.system.analysis(variable));
      int node = renumberings.get(member).newNode(old.system.node(variable));
      if (node >= 0) {
        dirty.add(system.variable(equations.get(member), node));
      }
    }
    // Members may read each other's facts as a join over contexts, some of which came or went.
    BitSet changedOrReshaped = (BitSet) changed.clone();
    changedOrReshaped.or(reshaped);
    reshaped.or(repair(changedOrReshaped, dirty));
    return reshaped;
  }

  @SuppressWarnings("unchecked") // Both are the equations of one analysis.
  private <T> void inherit(
      VertexEquations<V, E, T> heir, VertexEquations<V, E, ?> old, Renumbering renumbering) {
    heir.inherit((VertexEquations<V, E, T>) old, renumbering::oldNode);
  }

  /**
   * Returns the variables on the cycles through some. An edit may have cut such a cycle, and what
   * is left of it must not keep a fact that was widened for the whole.
   */
  private IntArrayList cyclesFrom(IntArrayList variables) {
    IntArrayList found = new IntArrayList();
    BitSet seen = new BitSet();
    IntArrayList pending = IntArrayList.newList(variables);
    while (pending.notEmpty()) {
      int variable = pending.removeAtIndex(pending.size() - 1);
      if (fixpoint.isOnCycle(variable) && !seen.get(variable)) {
        seen.set(variable);
        found.add(variable);
        fixpoint.addReaders(variable, pending);
      }
    }
    return found;
  }

  @Override
  public <T> List<GraphChain<V, T>> why(VertexTerms<V, E, T> member, int[] nodes, T part) {
    return member.lattice.isDistributive()
        ? new AtomSearch<>(member).explain(nodes, part)
        : new WholeFactSearch<>(member).explain(nodes, part);
  }

  @Override
  public long visits() {
    return fixpoint.visits();
  }
}
