package dev.settle.dataflow.dense;

import dev.settle.dataflow.PointStep;
import dev.settle.dataflow.dense.PointGraph.Kind;
import dev.settle.dataflow.engine.Failures;
import dev.settle.lattice.Lattice;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Answers "why" for a dense fact. It searches breadth first against the flow, following one part of
 * the fact at a time, so that what an op on the way has killed is no origin.
 *
 * @param <T> the type of a fact
 */
public final class PointExplainer<T> {
  private record Goal<T>(int node, T part) {}

  /** The steps from some place on to the point that was asked about. */
  private record Trail<T>(PointStep<T> step, @Nullable Trail<T> rest) {}

  private record Lead<T>(Goal<T> goal, @Nullable Trail<T> onward) {}

  private final DenseEquations<T> equations;
  private final Lattice<T> lattice;
  private final Deque<Lead<T>> leads = new ArrayDeque<>();
  private final Set<Goal<T>> seen = new HashSet<>();
  private final Map<PointStep<T>, List<PointStep<T>>> chains = new LinkedHashMap<>();
  private boolean followsPieces;

  public PointExplainer(DenseEquations<T> equations) {
    this.equations = equations;
    this.lattice = equations.lattice();
  }

  /** Explains as much of {@code part} as holds before, or else after, some op instances. */
  public List<List<PointStep<T>>> explain(IntList instances, boolean isBefore, T part) {
    int[] nodes = isBefore ? equations.graph().before : equations.graph().after;
    for (int instance : instances.select(equations::isReached).toArray()) {
      T fact = equations.get(nodes[instance]);
      for (T atom : lattice.atoms(lattice.leq(fact, part) ? fact : part)) {
        if (lattice.leq(atom, fact)) {
          follow(nodes[instance], atom, null);
        }
      }
    }
    while (!leads.isEmpty()) {
      Failures.throwIfInterrupted();
      visit(leads.removeFirst());
    }
    // A fact that cannot be split may come whole only round a cycle, and in pieces from outside.
    if (chains.isEmpty() && !seen.isEmpty() && !followsPieces) {
      followsPieces = true;
      seen.clear();
      return explain(instances, isBefore, part);
    }
    return List.copyOf(chains.values());
  }

  private void follow(int node, T part, @Nullable Trail<T> onward) {
    Goal<T> goal = new Goal<>(node, part);
    if (!part.equals(equations.bottom()) && seen.add(goal)) {
      leads.add(new Lead<>(goal, onward));
    }
  }

  private void visit(Lead<T> lead) {
    T part = lead.goal().part();
    IntList open =
        new IntArrayList(equations.incoming().neighbours(lead.goal().node()))
            .select(equations::isOpen);
    IntList sufficient = open.select(edge -> lattice.leq(part, output(edge)));
    if (sufficient.notEmpty() && !followsPieces) {
      sufficient.forEach(edge -> cross(edge, part, lead.onward()));
    } else {
      // The part arose where these met, or where their join was widened.
      open.forEach(edge -> cross(edge, output(edge), lead.onward()));
    }
  }

  private T output(int edge) {
    return equations.apply(edge, equations.input(edge));
  }

  private void cross(int edge, T part, @Nullable Trail<T> onward) {
    if (part.equals(equations.bottom())) {
      return;
    }
    Trail<T> trail = new Trail<>(new PointStep<>(equations.op(edge), part), onward);
    T input = equations.input(edge);
    if (lattice.leq(part, equations.apply(edge, equations.bottom()))) {
      chains.computeIfAbsent(trail.step(), origin -> list(trail));
    } else if (lattice.leq(part, input) && lattice.leq(part, equations.apply(edge, part))) {
      boolean isJump = equations.graph().kind(edge) == Kind.JUMP;
      follow(equations.source(edge), part, isJump ? trail : onward);
    } else {
      List<T> atoms = lattice.atoms(input);
      List<T> causes =
          atoms.stream().filter(atom -> lattice.leq(part, equations.apply(edge, atom))).toList();
      for (T cause : causes.isEmpty() ? atoms : causes) {
        follow(equations.source(edge), cause, trail);
      }
    }
  }

  private static <T> List<PointStep<T>> list(Trail<T> first) {
    List<PointStep<T>> steps = new ArrayList<>();
    for (Trail<T> trail = first; trail != null; trail = trail.rest()) {
      steps.add(trail.step());
    }
    return List.copyOf(steps);
  }
}
