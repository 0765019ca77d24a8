package dev.settle.planning.formats;

import dev.settle.graph.InputException;
import dev.settle.planning.Plan;
import dev.settle.planning.Problem;
import dev.settle.planning.ProblemBuilder;
import java.nio.file.Path;
import java.util.List;

/**
 * A workload in one of the three JSON formats.
 *
 * @param numbered whether the file's nodes have numbers, not names
 */
public record JsonGraph(Problem problem, boolean numbered) implements Workload {
  /**
   * Reads a graph, and tells its format by its keys.
   *
   * @throws InputException for malformed JSON, a cycle, a bad cost or an unknown node
   */
  public static JsonGraph read(Path file, Goal goal) {
    Json root = Json.read(file);
    ProblemBuilder builder = new ProblemBuilder(file.toString());
    if (root.has("task_graph")) {
      NetworkFormat.read(root, goal.linkSpeed(), builder);
      return new JsonGraph(builder.build(goal.objective()), false);
    }
    goal.requireNoLinkSpeed(file);
    if (root.has("nodes")) {
      AcceleratorFormat.read(root, goal.objective(), builder);
    } else if (root.has("tasks")) {
      TableFormat.read(root, builder);
    } else {
      root.refuseSlips("nodes", "tasks", "task_graph");
      throw root.error("is not a graph: it has none of \"nodes\", \"tasks\" and \"task_graph\"");
    }
    List<Json> nodes = root.get(root.has("nodes") ? "nodes" : "tasks").list();
    boolean numbered = nodes.stream().allMatch(node -> node.get("id").isNumber());
    return new JsonGraph(builder.build(goal.objective()), numbered);
  }

  @Override
  public CostSource costs() {
    return CostSource.GIVEN;
  }

  @Override
  public Split readSplit(Path file) {
    return SplitFormat.read(problem, file);
  }

  @Override
  public void write(Plan plan, Path file) {
    writeSplit(plan, file);
  }

  @Override
  public void writeSplit(Plan plan, Path file) {
    SplitFormat.write(problem, plan, numbered, file);
  }
}
