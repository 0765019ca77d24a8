package dev.settle.planning.models;

import dev.settle.graph.algo.DepthFirst;
import dev.settle.graph.algo.EdgeList;
import dev.settle.planning.Objective;
import dev.settle.planning.ProblemBuilder;
import dev.settle.planning.Task;
import dev.settle.planning.Tensor;
import dev.settle.planning.models.Dependencies.Dependency;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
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

  private final List<NodeInstance> instances;
  private final Costs costs;
  private final boolean freesOutputs;
  private final ProblemBuilder builder;

  Tasks(Expansion expansion, Costs costs, Objective objective, ProblemBuilder builder) {
    this.instances = expansion.instances;
    this.costs = costs;
    this.freesOutputs = objective == Objective.MAKESPAN;
    this.builder = builder;
  }

  void add(TaskColocation colocation, List<Dependency> dependencies) {
    IntPredicate backward = backwardPass(dependencies);
    Set<String> names = new HashSet<>(2 * instances.size());
    for (int task = 0; task < instances.size(); task++) {
      // A node of a call may be named just like one of the main graph.
      String name = instances.get(task).name();
      builder.task(
          new Task(names.add(name) ? name : name + "#" + task, size(task), backward.test(task)),
          colocation.group(task));
    }
    LongObjectHashMap<Tensor> tensors = new LongObjectHashMap<>(instances.size());
    for (Dependency dependency : dependencies) {
      if (!dependency.isBackward()) {
        long key = (long) dependency.port() * instances.size() + dependency.source();
        builder.edge(
            tensors.getIfAbsentPut(key, () -> tensor(dependency.source(), dependency.port())),
            dependency.target());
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
    double size = Work.heldBy(instance.node());
    if (!freesOutputs && !instance.isBoundary() && !Work.isFree(instance.node())) {
      for (int port = 0; port < instance.outputCount(); port++) {
        size += costs.bytes(task, port);
      }
    }
    return size;
  }

  private Tensor tensor(int task, int port) {
    double bytes = port == Dependencies.CONTROL ? 0 : costs.bytes(task, port);
    boolean isTemporary = freesOutputs && Work.heldBy(instances.get(task).node()) == 0;
    return builder.tensor(task, bytes * costs.repeats(task), isTemporary ? bytes : 0);
  }
}
