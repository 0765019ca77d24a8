package dev.settle.planning.programs;

import dev.settle.graph.Attributes;
import dev.settle.graph.Func;
import dev.settle.graph.InputException;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Type;
import dev.settle.graph.Value;
import dev.settle.graph.sharding.ShardingRole;
import dev.settle.graph.sharding.ShardingRules;
import dev.settle.placer.Cluster;
import dev.settle.planning.Edge;
import dev.settle.planning.Objective;
import dev.settle.planning.Plan;
import dev.settle.planning.Problem;
import dev.settle.planning.ProblemBuilder;
import dev.settle.planning.formats.CostSource;
import dev.settle.planning.formats.CostedStep;
import dev.settle.planning.formats.Split;
import dev.settle.planning.formats.SplitFormat;
import dev.settle.planning.formats.Stage;
import dev.settle.planning.formats.Workload;
import dev.settle.planning.models.Hardware;
import dev.settle.planning.score.Score;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.collections.impl.list.mutable.primitive.DoubleArrayList;

/**
 * A StableHLO program on a cluster. One run of its entry function is a step, and times are in
 * milliseconds. Costs are those of whole tensors, whatever shardings the program states.
 */
public final class ProgramWorkload implements Workload {
  private final List<Node> nodes;
  private final Problem problem;
  private final CostSource costs;
  private final CostedStep step;

  /**
   * Makes the problem of a program, which messages call {@code name}.
   *
   * @throws InputException if it is not StableHLO, has dynamic shapes or is past a limit
   */
  public ProgramWorkload(OpGraph graph, String name, Cluster cluster, Objective objective) {
    Hardware.requireWithinLimit(cluster);
    Func entry = entry(graph, name);
    Inliner inliner = new Inliner(entry, name);
    nodes = inliner.nodes;
    List<Buffer> results = new ArrayList<>();
    inliner.results.stream().flatMap(Stream::ofNullable).forEach(results::add);
    markReturned(entry, results);
    nodes.forEach(node -> new LinkedHashSet<>(node.inputs()).forEach(in -> in.readers.add(node)));
    ShardingRules rules = new ShardingRules();
    Stacks.divide(nodes, rules);
    Optional<String> passes = BackwardPass.mark(nodes, results);
    BackwardPass.markEarlyUpdates(nodes);
    int taskCount = 0;
    for (Node node : nodes) {
      node.firstTask = taskCount;
      taskCount += node.parts;
      if (taskCount > Inliner.MOST_OPS) {
        throw new InputException(name, "has more than the limit of " + Inliner.MOST_OPS + " nodes");
      }
    }

    ProblemBuilder builder = new ProblemBuilder(name);
    new ProgramTasks(builder, objective, cluster)
        .add(nodes, new Colocation(nodes, taskCount, rules));
    BitSet all = new BitSet();
    all.set(0, taskCount);
    Hardware.add(
        cluster,
        this::milliseconds,
        device -> isHost(cluster, device) ? all : new BitSet(),
        builder);
    problem = builder.build(objective);

    List<String> notes = new ArrayList<>(inliner.guesses.sentences());
    passes.ifPresent(notes::add);
    if (isSharded(graph)) {
      notes.add(
          "The program's shardings are left aside: a device stands for all the devices of a stage.");
    }
    costs = new CostSource(CostSource.Origin.SHAPES, 0, notes, Optional.empty());
    step =
        new CostedStep(
            Optional.empty(), List.of(), OptionalLong.empty(), 0, inliner.guesses.any(), Set.of());
  }

  private static Func entry(OpGraph graph, String name) {
    if (graph.kinds().stream()
        .noneMatch(kind -> kind.name().matches("(stablehlo|chlo|sdy)\\..*"))) {
      throw new InputException(
          name, "has no StableHLO, and other MLIR has no costs; give a model or a JSON graph");
    }
    List<Func> candidates =
        graph.functions().stream().filter(func -> func.isPublic() && func.hasBody()).toList();
    return graph
        .function("main")
        .filter(Func::hasBody)
        .or(() -> candidates.size() == 1 ? Optional.of(candidates.get(0)) : Optional.empty())
        .orElseThrow(
            () -> new InputException(name, "needs a @main, or just one public function, to plan"));
  }

  /** A result takes over the memory of a donated argument of its type. */
  private static void markReturned(Func entry, List<Buffer> results) {
    Map<Type, Integer> donated = new HashMap<>();
    for (Value argument : entry.arguments()) {
      Attributes attributes = entry.argumentAttributes(argument.index());
      if (attributes.has("tf.aliasing_output") || attributes.isTrue("jax.buffer_donor")) {
        donated.merge(argument.type(), 1, Integer::sum);
      }
    }
    results.forEach(result -> result.isReturned = donated.merge(result.type, -1, Integer::sum) < 0);
  }

  /**
   * XLA compiles a program for one kind of device, so a CPU beside accelerators runs none of it.
   */
  private static boolean isHost(Cluster cluster, int device) {
    return cluster.device(device).isProcessor()
        && IntStream.range(0, cluster.size()).anyMatch(d -> !cluster.device(d).isProcessor());
  }

  private static boolean isSharded(OpGraph graph) {
    return graph.module().attributes().integer("mhlo.num_partitions").orElse(1) > 1
        || graph.body().ops().stream().anyMatch(op -> ShardingRules.role(op) == ShardingRole.MESH);
  }

  private double[] milliseconds(Cluster.Device device) {
    DoubleArrayList times = new DoubleArrayList();
    for (Node node : nodes) {
      double whole = node.work.stream().mapToDouble(work -> work.milliseconds(device)).sum();
      for (int part = 0; part < node.parts; part++) {
        times.add(whole / node.parts);
      }
    }
    return times.toArray();
  }

  @Override
  public Problem problem() {
    return problem;
  }

  @Override
  public CostSource costs() {
    return costs;
  }

  @Override
  public CostedStep step() {
    return step;
  }

  /** Lists the stages by how deep in the forward pass their work lies. */
  @Override
  public List<Stage> stages(Score score) {
    if (score.spans().size() != problem.taskCount()) {
      return List.of();
    }
    int[] devices = new int[problem.taskCount()];
    score.spans().forEach(span -> devices[span.task()] = span.device());
    int[] depths = new int[problem.taskCount()];
    for (int task : problem.topologicalOrder()) {
      for (Edge input : problem.inputs(task)) {
        depths[task] = Math.max(depths[task], depths[input.source()] + 1);
      }
    }
    Map<Integer, StageSummary> summaries = new TreeMap<>();
    for (Node node : nodes) {
      for (int part = 0; part < node.parts; part++) {
        summaries
            .computeIfAbsent(devices[node.firstTask + part], unused -> new StageSummary())
            .add(node, part, depths[node.firstTask + part]);
      }
    }
    return summaries.entrySet().stream()
        .sorted(Comparator.comparingDouble(device -> device.getValue().meanDepth()))
        .map(each -> each.getValue().toStage(score.usage().get(each.getKey()).device().name()))
        .toList();
  }

  @Override
  public Split readSplit(Path file) {
    return SplitFormat.read(problem, file);
  }

  /** Writes a split, as StableHLO cannot say which stage runs an op. */
  @Override
  public void write(Plan plan, Path file) {
    writeSplit(plan, file);
  }

  @Override
  public void writeSplit(Plan plan, Path file) {
    SplitFormat.write(problem, plan, false, file);
  }
}
