package dev.settle.planning.models;

import dev.settle.graph.InputException;
import dev.settle.placer.Journal;
import dev.settle.placer.PlacedBody;
import dev.settle.placer.Placement;
import dev.settle.placer.Placer;
import dev.settle.placer.PlacerOptions;
import dev.settle.planning.NoPlanException;
import dev.settle.planning.Objective;
import dev.settle.planning.Plan;
import dev.settle.planning.Problem;
import dev.settle.planning.ProblemBuilder;
import dev.settle.planning.formats.CostSource;
import dev.settle.planning.formats.Json;
import dev.settle.planning.formats.Split;
import dev.settle.planning.formats.SplitFormat;
import dev.settle.planning.formats.Workload;
import dev.settle.planning.models.Dependencies.Dependency;
import dev.settle.planning.score.Violation;
import dev.settle.planning.score.Violation.Rule;
import dev.settle.tensorflow.Body;
import dev.settle.tensorflow.MetaGraph;
import dev.settle.tensorflow.Model;
import dev.settle.tensorflow.ModelWriter;
import dev.settle.tensorflow.Node;
import dev.settle.tensorflow.SavedObject;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A TensorFlow model on a cluster. Each op is a task, once for each call that leads to it, and
 * times are in milliseconds. The model's own requests bind only the {@code tensorflow} method.
 */
public final class ModelWorkload implements Workload {
  private static final int UNPLACED = -1;

  private final Model model;
  private final Setting setting;
  private final List<NodeInstance> instances;
  private final Problem problem;
  private final CostSource costs;

  /**
   * Makes the problem of a model, which nothing else may use during a call of this class.
   *
   * @throws InputException if no requests could make the model place, or the profile is bad
   */
  public ModelWorkload(Model model, Setting setting, Objective objective) {
    this.model = model;
    this.setting = setting;
    if (setting.cluster().size() > ProblemBuilder.MOST_DEVICES) {
      throw new InputException(
          "cluster", "is past the limit of " + ProblemBuilder.MOST_DEVICES + " devices for a plan");
    }
    Placement placement = placeWithoutRequests(false);
    if (placement.hasErrors()) {
      throw new InputException(
          model.path(),
          "cannot be placed, whatever its ops request: "
              + placement.diagnostics().get(0).message());
    }
    Expansion expansion = new Expansion(placement);
    instances = expansion.instances;
    List<Dependency> dependencies = Dependencies.of(expansion);
    TaskColocation colocation = colocation(placement, expansion, dependencies);
    Costs measured = new Costs(expansion, setting);
    ProblemBuilder builder = new ProblemBuilder(model.path().toString());
    new Tasks(expansion, measured, objective, builder).add(colocation, dependencies);
    Hardware.add(setting.cluster(), measured, colocation, builder);
    builder.runByTensorFlow(this::ownPlacement);
    problem = builder.build(objective);
    costs = measured.source();
  }

  @Override
  public Problem problem() {
    return problem;
  }

  @Override
  public CostSource costs() {
    return costs;
  }

  /** Reads a split in JSON, or a copy of the model, whose ops are where TensorFlow puts them. */
  @Override
  public Split readSplit(Path file) {
    if (Json.isNameOf(file)) {
      return SplitFormat.read(problem, file);
    }
    Set<String> tags = Set.copyOf(model.metaGraph().map(MetaGraph::tags).orElse(List.of()));
    Placement placement =
        Placer.place(Model.read(file, tags), setting.cluster(), setting.options());
    int[] devices = devicesIn(placement);
    List<Violation> faults =
        placement.hasErrors()
            ? List.of(new Violation(Rule.UNPLACED, refusal(placement)))
            : IntStream.range(0, devices.length)
                .filter(task -> devices[task] == UNPLACED)
                .mapToObj(
                    task ->
                        new Violation(
                            Rule.UNPLACED,
                            file + " gives no device to node " + problem.task(task).name()))
                .toList();
    return new Split(
        problem,
        faults.isEmpty() ? Optional.of(Plan.of(problem, devices)) : Optional.empty(),
        faults);
  }

  /**
   * Writes the model with each op's device set in full, or a split if the file's name ends in
   * {@code .json}. The model is first placed with soft placement off, to confirm that the plan
   * holds.
   */
  @Override
  public synchronized void write(Plan plan, Path file) {
    if (Json.isNameOf(file)) {
      writeSplit(plan, file);
      return;
    }
    Journal journal = new Journal(model);
    try {
      request(plan, journal);
      confirm(plan, file);
      ModelWriter.write(model, file);
    } finally {
      journal.undo();
    }
  }

  @Override
  public void writeSplit(Plan plan, Path file) {
    SplitFormat.write(problem, plan, false, file);
  }

  private PlacerOptions strictOptions() {
    return setting.options().withSoft(false);
  }

  /**
   * Places the model as if every op could go anywhere. A body that fails here may do so only
   * because its call is on the default device.
   */
  private Placement placeWithoutRequests(boolean inline) {
    Journal journal = new Journal(model);
    try {
      for (Body body : model.bodies()) {
        // Under a plan, a function's ops have requests of their own and do not take their call's.
        String anywhere = body.isMain() ? "" : "/job:*";
        body.nodes().forEach(node -> journal.setDevice(node, anywhere));
      }
      return Placer.place(model, setting.cluster(), strictOptions().withInline(inline));
    } finally {
      journal.undo();
    }
  }

  /** If it can, a plan also holds in a session that inlines calls, which makes more ties. */
  private TaskColocation colocation(
      Placement placement, Expansion expansion, List<Dependency> dependencies) {
    if (expansion.copies.size() == 1) {
      return new TaskColocation(expansion, dependencies, List.of());
    }
    Placement inlined = placeWithoutRequests(true);
    TaskColocation strict =
        new TaskColocation(expansion, dependencies, List.of(placement, inlined));
    return strict.canHold() && !inlined.hasErrors()
        ? strict
        : new TaskColocation(expansion, dependencies, List.of(placement));
  }

  private synchronized int[] ownPlacement() {
    Placement placement =
        Placer.place(model, setting.cluster(), setting.options().withBodies(true));
    if (placement.hasErrors()) {
      throw new NoPlanException(refusal(placement));
    }
    return devicesIn(placement);
  }

  private static String refusal(Placement placement) {
    return "TensorFlow refuses the model: " + placement.diagnostics().get(0).message();
  }

  /** Finds each task by name, as the placement may be of another copy of the model. */
  private int[] devicesIn(Placement placement) {
    Map<List<String>, PlacedBody> bodies = new HashMap<>();
    placement.bodies().forEach(body -> bodies.put(key(body), body));
    return instances.stream()
        .mapToInt(
            instance -> deviceOf(instance.node().name(), bodies.get(key(instance.copy().placed))))
        .toArray();
  }

  private static List<String> key(PlacedBody body) {
    return List.of(body.path(), body.body().name());
  }

  private static int deviceOf(String name, @Nullable PlacedBody body) {
    if (body == null) {
      return UNPLACED;
    }
    return body.body()
        .node(name)
        .map(node -> body.deviceIndex(node).orElse(UNPLACED))
        .orElse(UNPLACED);
  }

  /** A body that runs where its call does asks for nothing, as other calls may be elsewhere. */
  private void request(Plan plan, Journal journal) {
    instances.stream()
        .filter(instance -> instance.copy().placed.followsCaller())
        .forEach(instance -> journal.setDevice(instance.node(), ""));
    Map<String, String> variables = new HashMap<>();
    for (int task = 0; task < instances.size(); task++) {
      NodeInstance instance = instances.get(task);
      Node node = instance.node();
      String device = problem.device(plan.device(task)).name();
      if (!instance.isStart() && !instance.copy().placed.followsCaller()) {
        journal.setDevice(node, device);
      }
      if (node.type().equals("VarHandleOp")) {
        node.attribute("shared_name")
            .ifPresent(name -> variables.putIfAbsent(name.getS().toStringUtf8(), device));
      }
    }
    for (SavedObject object : model.savedObjects()) {
      journal.setDevice(object, variables.getOrDefault(object.name(), object.device()));
    }
  }

  private void confirm(Plan plan, Path file) {
    Placement placement = Placer.place(model, setting.cluster(), strictOptions());
    if (placement.hasErrors()) {
      throw new InputException(file, "not written: with this plan, " + refusal(placement));
    }
    int[] devices = devicesIn(placement);
    for (int task = 0; task < devices.length; task++) {
      if (devices[task] != plan.device(task) && !instances.get(task).isStart()) {
        String planned = problem.device(plan.device(task)).name();
        throw new InputException(
            file,
            "not written: TensorFlow would not keep node "
                + problem.task(task).name()
                + " on "
                + planned);
      }
    }
  }
}
