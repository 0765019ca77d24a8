package dev.settle.planning.models;

import dev.settle.graph.algo.DepthFirst;
import dev.settle.graph.algo.EdgeList;
import dev.settle.placer.Cluster;
import dev.settle.planning.Objective;
import dev.settle.planning.ProblemBuilder;
import dev.settle.planning.Task;
import dev.settle.planning.Tensor;
import dev.settle.planning.models.Dependencies.Dependency;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.eclipse.collections.impl.map.mutable.primitive.LongObjectHashMap;

/**
 * Gives a problem the tasks and edges of a model. Under makespan an output takes memory from its
 * first use to its last. A pipeline has many samples under way, so there none is ever freed.
 */
final class Tasks {
  /** The scopes in which {@code tf.gradients} and {@code GradientTape} put the backward pass. */
  private static final Pattern BACKWARD =
      Pattern.compile("(^|/)(gradients(_\\d+)?|gradient_tape)/");

  private final StepGraph step;
  private final List<NodeInstance> instances;
  private final Costs costs;
  private final boolean freesOutputs;
  private final ProblemBuilder builder;
  private final double bytesOfDelay;

  Tasks(StepGraph step, Costs costs, Cluster cluster, Objective objective, ProblemBuilder builder) {
    this.step = step;
    this.instances = step.expansion.instances;
    this.costs = costs;
    this.freesOutputs = objective == Objective.MAKESPAN;
    this.builder = builder;
    bytesOfDelay = Hardware.bytesOfDelay(cluster);
  }

  void add(TaskColocation colocation) {
    List<Dependency> dependencies =
        step.dependencies.stream()
            .filter(edge -> step.pruning.keeps(edge.source()) && step.pruning.runs(edge.target()))
            .toList();
    IntPredicate backward = backwardPass(dependencies);
    List<String> names = step.expansion.names();
    for (int task : step.tasks) {
      builder.task(
          new Task(names.get(task), size(task), backward.test(task)), colocation.group(task));
    }
    LongObjectHashMap<Tensor> tensors = new LongObjectHashMap<>(step.tasks.length);
    for (Dependency dependency : dependencies) {
      if (!dependency.isBackward()) {
        long key = (long) dependency.port() * instances.size() + dependency.source();
        builder.edge(
            tensors.getIfAbsentPut(key, () -> tensor(dependency.source(), dependency.port())),
            step.inProblem(dependency.target()));
      }
    }
  }

  /** The backward pass is the ops in a gradient's scope, and all that depend on them. */
  private IntPredicate backwardPass(List<Dependency> dependencies) {
    int[] gradients =
        IntStream.range(0, instances.size()).filter(this::isInGradientScope).toArray();
    EdgeList readers = new EdgeList(instances.size());
    dependencies.forEach(dependency -> readers.add(dependency.source(), dependency.target()));
    return new DepthFirst(readers.toGraph(), gradients)::reaches;
  }

  private boolean isInGradientScope(int task) {
    String name = instances.get(task).name();
    return name.contains("gradient") && BACKWARD.matcher(name).find();
  }

  private double size(int task) {
    NodeInstance instance = instances.get(task);
    double size = step.extents.held(task).bytes();
    if (!freesOutputs && !instance.isBoundary() && !Work.isFree(instance.node())) {
      for (int port = 0; port < instance.outputCount(); port++) {
        size += costs.bytes(task, port);
      }
    }
    return size;
  }

  /** A link's delay is charged once for an edge, so that of each later run is added as bytes. */
  private Tensor tensor(int task, int port) {
    boolean isControl = port == Dependencies.CONTROL;
    double bytes = isControl ? 0 : costs.bytes(task, port);
    double contents = isControl ? 0 : step.extents.contents(instances.get(task), port);
    double runs = costs.repeats(task);
    double sent = (bytes + contents) * runs + bytesOfDelay * Math.max(0, runs - 1);
    boolean isTemporary = freesOutputs && step.extents.held(task).bytes() == 0;
    return builder.tensor(step.inProblem(task), sent, isTemporary ? bytes : 0);
  }
}
