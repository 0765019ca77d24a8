package dev.settle.planning.formats;

import dev.settle.graph.InputException;
import dev.settle.planning.Plan;
import dev.settle.planning.Problem;
import dev.settle.planning.ProblemBuilder;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** A workload in one of the three JSON formats for graphs, or in a problem file. */
public final class JsonGraph implements Workload {
  private final Problem problem;
  private final Provenance provenance;

  private JsonGraph(Problem problem, Provenance provenance) {
    this.problem = problem;
    this.provenance = provenance;
  }

  private JsonGraph(Problem problem, boolean numbered) {
    this(problem, new Provenance(CostSource.GIVEN, CostedStep.WHOLE_GRAPH, numbered, Set.of()));
  }

  /**
   * Reads a graph, and tells its format by its keys.
   *
   * @throws InputException for malformed JSON, a cycle, a bad cost or an unknown node
   */
  public static JsonGraph read(Path file, Goal goal) {
    return of(Json.read(file), file, goal);
  }

  /** Reads likewise the JSON that was read from a file. */
  public static JsonGraph of(Json root, Path file, Goal goal) {
    ProblemBuilder builder = new ProblemBuilder(file.toString());
    if (ProblemFormat.matches(root)) {
      ProblemFormat.read(root, goal, builder);
      Problem problem = builder.build(goal.objective());
      return new JsonGraph(problem, Provenance.read(root, problem));
    }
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
  public Problem problem() {
    return problem;
  }

  @Override
  public CostSource costs() {
    return provenance.costs();
  }

  @Override
  public CostedStep step() {
    return provenance.step();
  }

  @Override
  public boolean numbered() {
    return provenance.numbered();
  }

  @Override
  public Set<String> namesOutside() {
    return provenance.namesOutside();
  }

  @Override
  public Split readSplit(Path file) {
    return SplitFormat.read(problem, namesOutside(), file);
  }

  @Override
  public void write(Plan plan, Path file) {
    writeSplit(plan, file);
  }

  @Override
  public void writeSplit(Plan plan, Path file) {
    SplitFormat.write(problem, plan, numbered(), file);
  }
}
