package dev.settle.jit.ordering;

import dev.settle.dataflow.Solver;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.lattice.Lattices;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/**
 * Which ops XLA must evaluate while it compiles, because a constant input depends on them, as the
 * shape of a {@code Reshape} is one. This is a backward analysis.
 *
 * <p>An op that must be constant needs all its data inputs to be, unless it reads only their
 * shapes. An {@code Identity}, {@code IdentityN} or {@code While} hands a demand on to the matching
 * input, and need not be constant itself. A demand on a function's argument goes on to each call,
 * choice and loop that runs the function. No demand goes from a call into its callee.
 */
public final class MustBeConstant {
  /** The name by which {@code settle analyze} offers it. */
  public static final String NAME = "must-be-constant";

  /**
   * Why an op must be constant.
   *
   * @param user the op that has a constant input
   * @param input the name of that input, such as {@code shape}
   * @param path the ops that the demand passes, from {@code user} to the op that was asked about. A
   *     function stands for its argument.
   */
  public record Demand(Op user, String input, List<Op> path) {}

  private final DemandEdges edges;
  private final Dependencies dependencies;
  private final IntFunction<Boolean> facts;

  private MustBeConstant(OpGraph graph, Solver solver) {
    edges = new DemandEdges(graph);
    dependencies = edges.build();
    facts =
        edges.hasConstantInputs()
            ? solver.solve(dependencies.problem(NAME, Lattices.ANY, edges::isConstantInput))
            : node -> false;
  }

  /** Solves the analysis for all functions of a graph. It does not follow later edits. */
  public static MustBeConstant of(OpGraph graph) {
    return of(graph, new Solver());
  }

  /** Is {@link #of(OpGraph)} with a solver of the caller's, such as a checked one. */
  public static MustBeConstant of(OpGraph graph, Solver solver) {
    return new MustBeConstant(graph, solver);
  }

  /** Returns whether an op must be constant. */
  public boolean holds(Op op) {
    return facts.apply(dependencies.node(op));
  }

  /** Returns the nearest constant input that depends on an op, if it must be constant. */
  public Optional<Demand> why(Op op) {
    IntArrayList path =
        dependencies.path(edges::isConstantInput, facts::apply, dependencies.node(op));
    if (path.isEmpty()) {
      return Optional.empty();
    }
    List<Op> ops = dependencies.ops(path);
    return Optional.of(new Demand(ops.get(0), edges.inputName(path.getFirst()), ops));
  }
}
