package dev.settle.dataflow.sparse;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Direction;
import dev.settle.dataflow.engine.EquationSystem;
import dev.settle.dataflow.engine.Equations;
import dev.settle.dataflow.engine.Fixpoint;
import dev.settle.dataflow.engine.Options;
import dev.settle.dataflow.index.ControlPoint;
import dev.settle.dataflow.index.Index;
import dev.settle.dataflow.index.Terms;
import dev.settle.graph.algo.IntGraph;
import dev.settle.graph.flow.Guard;
import dev.settle.lattice.Cell;
import dev.settle.lattice.ChangeResult;
import dev.settle.lattice.Lattices;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Which control points are reached: the analysis that is built in, and solved like any other.
 *
 * <p>With no analysis to decide branches, every guard passes and the only nodes are control points.
 * With one, the nodes of values come first, each saying whether its value ever arrives, and the
 * control points follow.
 */
public final class Reachability extends Equations<Boolean> {
  private final Index index;

  /** Null when every guard passes. */
  private final @Nullable Terms values;

  private final int firstPoint;
  private final List<OpEquations<?>> partners = new ArrayList<>();
  private boolean allOpen;

  private Reachability(Index index, @Nullable Terms values, int firstPoint) {
    super("reachability", Lattices.ANY, firstPoint + index.pointCount());
    this.index = index;
    this.values = values;
    this.firstPoint = firstPoint;
  }

  /** Returns the solution for when every guard passes. */
  static Reachability structural(Index index) {
    Reachability reach = new Reachability(index, null, 0);
    EquationSystem system = new EquationSystem(List.of(reach));
    new Fixpoint(system, system.schedule(), Options.DEFAULT).solve();
    reach.allOpen = true;
    for (int point = 0; point < reach.size(); point++) {
      reach.allOpen &= reach.get(point);
    }
    return reach;
  }

  /** Returns unsolved equations, to be solved together with the deciders that are then added. */
  static Reachability conditional(Index index) {
    Terms values = index.terms(Direction.FORWARD);
    return new Reachability(index, values, values.size());
  }

  /** Adds a decider, or an analysis that one reads. */
  void solveWith(OpEquations<?> partner) {
    partners.add(partner);
  }

  boolean isSolvedWith(Analysis<?> analysis) {
    for (OpEquations<?> partner : partners) {
      if (partner.analysis() == analysis) {
        return true;
      }
    }
    return false;
  }

  /** Returns whether it is known without a look-up that every point is reached. */
  boolean allOpen() {
    return allOpen;
  }

  /** Returns whether control reaches a point. */
  public boolean isOpen(int point) {
    return get(firstPoint + point);
  }

  int nodeOf(int point) {
    return firstPoint + point;
  }

  /** Returns the point that one of these equations' nodes stands for, or a negative number. */
  public int pointAt(int node) {
    return isPoint(node) ? node - firstPoint : -1;
  }

  /** The nodes of values that edits have added follow the points. */
  private boolean isPoint(int node) {
    return node >= firstPoint && node < firstPoint + index.pointCount();
  }

  /** Returns whether the value at a node of the index is ever computed. */
  public boolean arrives(int node) {
    return values == null || get(node);
  }

  @Override
  protected ChangeResult joinInto(Cell<Boolean> cell, int node) {
    return cell.join(evaluate(node));
  }

  @Override
  protected Boolean evaluate(int node) {
    if (values == null || isPoint(node)) {
      return isReached(index.point(pointAt(node)));
    }
    for (int term = values.start(node); term < values.end(node); term++) {
      int source = values.source(term);
      if (isOpen(values.point(term)) && (source < 0 || arrives(source))) {
        return true;
      }
    }
    return false;
  }

  private boolean isReached(ControlPoint point) {
    if (point instanceof ControlPoint.OfBlock block) {
      return block.isEntryPoint() || block.jumps().anySatisfy(this::isOpen);
    }
    if (point instanceof ControlPoint.OfJump jump) {
      return isOpen(jump.from()) && isOpen(jump.owner()) && mayPass(jump);
    }
    if (point instanceof ControlPoint.OnArrival op) {
      return isOpen(op.block()) && hasItsInputs(op);
    }
    return true;
  }

  private boolean hasItsInputs(ControlPoint.OnArrival op) {
    if (op.anyWillDo() && op.inputs().notEmpty()) {
      return op.inputs().anySatisfy(this::arrives);
    }
    return op.inputs().allSatisfy(this::arrives);
  }

  private boolean mayPass(ControlPoint.OfJump jump) {
    if (jump.guard() instanceof Guard.Test test) {
      for (OpEquations<?> partner : partners) {
        if (!partner.evaluator().mayPass(test, jump.tested())) {
          return false;
        }
      }
    }
    return true;
  }

  @Override
  protected List<Dependency> dependencies() {
    List<Dependency> all = new ArrayList<>();
    all.add(new Dependency(this, IntGraph.of(size(), 2 * size(), this::addOwnInputs)));
    if (!partners.isEmpty()) {
      IntGraph tested = IntGraph.of(size(), 0, this::addTestedNode);
      partners.forEach(partner -> all.add(new Dependency(partner, tested)));
    }
    return all;
  }

  void addOwnInputs(int node, IntArrayList inputs) {
    if (values != null && !isPoint(node)) {
      addPoints(values, node, inputs);
      for (int term = values.start(node); term < values.end(node); term++) {
        if (values.source(term) >= 0) {
          inputs.add(values.source(term));
        }
      }
      return;
    }
    ControlPoint point = index.point(pointAt(node));
    if (point instanceof ControlPoint.OfBlock block) {
      block.jumps().forEach(jump -> inputs.add(firstPoint + jump));
    } else if (point instanceof ControlPoint.OfJump jump) {
      inputs.with(firstPoint + jump.from(), firstPoint + jump.owner());
    } else if (point instanceof ControlPoint.OnArrival op) {
      inputs.with(firstPoint + op.block()).addAll(op.inputs());
    }
  }

  private void addTestedNode(int node, IntArrayList inputs) {
    if (node >= firstPoint
        && index.point(pointAt(node)) instanceof ControlPoint.OfJump jump
        && jump.guard() instanceof Guard.Test) {
      inputs.add(jump.tested());
    }
  }

  /** Lists, for each node of a forward analysis, the nodes here that its terms wait for. */
  IntGraph pointsOfTerms(Terms terms) {
    return IntGraph.of(terms.size(), firstPoint, (node, inputs) -> addPoints(terms, node, inputs));
  }

  void addPoints(Terms terms, int node, IntArrayList inputs) {
    for (int term = terms.start(node); term < terms.end(node); term++) {
      inputs.add(firstPoint + terms.point(term));
    }
  }

  @Override
  protected String describe(int node) {
    return isPoint(node) ? "a branch" : String.valueOf(index.value(node));
  }
}
