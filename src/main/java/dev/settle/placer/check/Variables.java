package dev.settle.placer.check;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Solution;
import dev.settle.dataflow.Solver;
import dev.settle.dataflow.analyses.Resources;
import dev.settle.dataflow.analyses.Variable;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Value;
import dev.settle.lattice.Lattices;
import dev.settle.lattice.Subset;
import dev.settle.lattice.device.DeviceName;
import dev.settle.placer.Diagnostic.Step;
import dev.settle.placer.PlacedNode;
import dev.settle.tensorflow.Node;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.tensorflow.proto.DataType;

/**
 * Traces handles back to their variables, through calls, branches and loops. Solves on first use.
 */
final class Variables {
  /** How many calls deep the callers of a function are kept apart. */
  private static final int DEEPEST_CONTEXT = 3;

  /** Listing all that thousands of callers pass to one function would take quadratic time. */
  private static final int MOST_VARIABLES = 16;

  private static final Analysis<Subset<Variable>> HANDLES =
      Resources.tracing(
              "handles",
              Lattices.<Variable>boundedPowerset(MOST_VARIABLES),
              (op, result, in) -> madeAt(in.output()))
          .boundary(Resources.ANALYSIS::factAt);

  /** A node with a device that makes a variable. */
  record Home(PlacedNode maker) {
    DeviceName device() {
      return maker.device().orElseThrow();
    }

    Step explain() {
      return Messages.step(maker, "is a variable on %s.".formatted(device()));
    }
  }

  private final OpGraph graph;
  private final List<CallFrame> frames;
  private final int depth;
  private final Map<Variable, List<PlacedNode>> makers = new HashMap<>();
  private @Nullable Solution solved;

  Variables(OpGraph graph, List<CallFrame> frames) {
    this.graph = graph;
    this.frames = frames;
    depth =
        frames.stream().mapToInt(frame -> frame.context(DEEPEST_CONTEXT).size()).max().orElse(0);
  }

  /** Returns each variable that a value may be in a frame, or none if any of them is unknown. */
  List<Home> behind(CallFrame frame, Value handle) {
    if (!handle.isResource()) {
      return List.of();
    }
    Subset<Variable> variables =
        solution()
            .byContext(HANDLES, handle)
            .getOrDefault(frame.context(depth), solution().get(HANDLES, handle));
    List<Home> homes = new ArrayList<>();
    for (Variable variable : members(variables)) {
      List<PlacedNode> nodes = makers.getOrDefault(variable, List.of());
      if (nodes.isEmpty() || nodes.stream().anyMatch(maker -> maker.device().isEmpty())) {
        return List.of();
      }
      nodes.forEach(maker -> homes.add(new Home(maker)));
    }
    return homes;
  }

  /** Nodes that name one variable may be placed apart, and a handle points to its own node's. */
  private static Subset<Variable> madeAt(Value handle) {
    return Resources.introducedBy(handle).isPresent()
        ? Subset.of(new Variable.Unique(handle))
        : Subset.all();
  }

  private Solution solution() {
    if (solved == null) {
      solved = new Solver().withContext(depth).solve(graph, HANDLES);
      for (CallFrame frame : frames) {
        addMakers(frame, solved);
      }
    }
    return solved;
  }

  private void addMakers(CallFrame frame, Solution solution) {
    for (Node node : frame.nodes()) {
      if (makesResource(node)) {
        for (Variable variable : members(solution.get(HANDLES, node.op().result(0)))) {
          makers.computeIfAbsent(variable, unused -> new ArrayList<>()).add(frame.at(node));
        }
      }
    }
  }

  /** A handle that is fed in may point to any device. */
  private static boolean makesResource(Node node) {
    return node.inputCount() == 0
        && node.outputType(0) == DataType.DT_RESOURCE
        && !node.type().startsWith("Placeholder");
  }

  private static List<Variable> members(Subset<Variable> variables) {
    return variables.isAll()
        ? List.of()
        : variables.elements().toSortedList(Comparator.comparing(Variable::toString));
  }
}
