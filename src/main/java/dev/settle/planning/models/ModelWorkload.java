package dev.settle.planning.models;

import dev.settle.graph.InputException;
import dev.settle.placer.Journal;
import dev.settle.placer.Placement;
import dev.settle.placer.Placer;
import dev.settle.placer.PlacerOptions;
import dev.settle.planning.NoPlanException;
import dev.settle.planning.Objective;
import dev.settle.planning.Plan;
import dev.settle.planning.Problem;
import dev.settle.planning.ProblemBuilder;
import dev.settle.planning.formats.CostSource;
import dev.settle.planning.formats.CostedStep;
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
import dev.settle.tensorflow.SignatureDef;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A TensorFlow model on a cluster. Each op of one {@link Step} is a task, once for each call that
 * leads to it, and times are in milliseconds. The model's own requests bind only the {@code
 * tensorflow} method.
 */
public final class ModelWorkload implements Workload {
  private final Model model;
  private final Setting setting;
  private final StepGraph step;
  private final TaskColocation colocation;
  private final CostedStep costedStep;
  private final Problem problem;
  private final CostSource costs;

  /**
   * Makes the problem of a model, which nothing else may use during a call of this class.
   *
   * @throws InputException if no requests could make the model place, the profile is bad, the step
   *     names what the model lacks, or an opaque op has no profile
   */
  public ModelWorkload(Model model, Setting setting, Objective objective) {
    this.model = model;
    this.setting = setting;
    Hardware.requireWithinLimit(setting.cluster());
    Placement placement = placeWithoutRequests(false);
    if (placement.hasErrors()) {
      throw new InputException(
          model.path(),
          "cannot be placed, whatever its ops request: "
              + placement.diagnostics().get(0).message());
    }
    ProfiledStep profile =
        setting
            .profile()
            .map(file -> new ProfiledStep(placement, setting.step(), file))
            .orElse(null);
    step = profile == null ? new StepGraph(placement, setting.step(), Map.of()) : profile.planned;
    colocation = colocation(placement, step.expansion, step.dependencies);
    if (profile != null) {
      profile.match.fusedGroups().forEach(colocation::keepTogether);
    }
    Costs measured = new Costs(step, setting.cluster(), profile);
    Assumptions assumptions = new Assumptions(model, step, measured);
    if (setting.step().batch().isPresent() && step.inputs.batch().isEmpty()) {
      assumptions.remarks.add("The batch size has no effect, as no input leaves it open.");
    }
    boolean hidesBatch = profile != null && profile.hidesBatch;
    if (hidesBatch) {
      assumptions.guesses.add(
          "The profile does not show its batch size, so tensors are sized for 1; give --batch.");
    }
    ProblemBuilder builder = new ProblemBuilder(model.path().toString());
    new Tasks(step, measured, setting.cluster(), objective, builder).add(colocation);
    Hardware.add(
        setting.cluster(),
        measured::milliseconds,
        device -> colocation.unsupportedOn(device, step),
        builder);
    builder.runByTensorFlow(this::ownPlacement);
    problem = builder.build(objective);
    costs = measured.source(assumptions);
    costedStep =
        new CostedStep(
            step.endpoints.signature.map(SignatureDef::name),
            setting.step().fetches(),
            hidesBatch ? OptionalLong.empty() : step.inputs.batch(),
            (int) outside().count(),
            !assumptions.guesses.isEmpty(),
            assumptions.unsized);
  }

  @Override
  public CostedStep step() {
    return costedStep;
  }

  @Override
  public Map<String, String> devicesOutside(Plan plan) {
    if (costedStep.opsOutside() == 0) {
      return Map.of();
    }
    int[] devices = everyDevice(plan);
    List<String> names = step.expansion.names();
    Map<String, String> byName = new LinkedHashMap<>();
    outside().forEach(task -> byName.put(names.get(task), problem.device(devices[task]).name()));
    return byName;
  }

  /** Returns the tasks of the ops that are no part of the problem. */
  private IntStream outside() {
    List<NodeInstance> instances = step.expansion.instances;
    return IntStream.range(0, instances.size())
        .filter(task -> !step.pruning.keeps(task) && !instances.get(task).isStart());
  }

  @Override
  public Set<String> namesOutside() {
    List<String> names = step.expansion.names();
    return IntStream.range(0, names.size())
        .filter(task -> !step.pruning.keeps(task))
        .mapToObj(names::get)
        .collect(Collectors.toSet());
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
      return SplitFormat.read(problem, namesOutside(), file);
    }
    Set<String> tags = Set.copyOf(model.metaGraph().map(MetaGraph::tags).orElse(List.of()));
    Placement placement =
        Placer.place(Model.read(file, tags), setting.cluster(), setting.options());
    int[] devices = devicesOfStep(placement);
    List<Violation> faults =
        placement.hasErrors()
            ? List.of(new Violation(Rule.UNPLACED, refusal(placement)))
            : IntStream.range(0, devices.length)
                .filter(task -> devices[task] == Expansion.UNPLACED)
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
    new PlanWriter(model, setting, step).write(everyDevice(plan), file);
  }

  @Override
  public List<String> howToLoad(Path file) {
    return Json.isNameOf(file) ? List.of() : PlanWriter.howToLoad(model, file);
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

  /** Returns a device for each task of the whole model. */
  private int[] everyDevice(Plan plan) {
    return step.tasks.length == step.expansion.instances.size()
        ? plan.devices()
        : OutsideDevices.complete(plan, step, colocation, placeAsRequested());
  }

  private synchronized Placement placeAsRequested() {
    return Placer.place(model, setting.cluster(), setting.options().withBodies(true));
  }

  private int[] ownPlacement() {
    Placement placement = placeAsRequested();
    if (placement.hasErrors()) {
      throw new NoPlanException(refusal(placement));
    }
    return devicesOfStep(placement);
  }

  static String refusal(Placement placement) {
    return "TensorFlow refuses the model: " + placement.diagnostics().get(0).message();
  }

  private int[] devicesOfStep(Placement placement) {
    int[] devices = step.expansion.devicesIn(placement);
    return Arrays.stream(step.tasks).map(task -> devices[task]).toArray();
  }
}
