package dev.settle.planning.models;

import java.util.stream.IntStream;
import java.util.function.IntPredicate;
import dev.settle.graph.algo.DepthFirst;
import dev.settle.graph.algo.EdgeList;
import dev.settle.planning.Objective;
import dev.settle.planning.ProblemBuilder;
import dev.settle.planning.Task;
import dev.settle.planning.Tensor;
import dev.settle.planning.models.Wiring.Wire;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.eclipse.collections.impl.map.mutable.primitive.LongObjectHashMap;

/**
 * Gives a problem the tasks and edges of a model. Under makespan an output takes memory from its
 * first use to its last. A pipeline has many samples under way, so there none is ever freed.
 */
final class Tasks {
  /** The scopes in which {@code tf.gradients} and {@code GradientTape} put the backward pass. */
  private static final Pattern BACKWARD =
      Pattern.compile("(^|/)(gradients(_\\d+)?|gradient_tape)/");

  private final List<Step> steps;
  private final Costs costs;
  private final boolean freesOutputs;
  private final ProblemBuilder builder;

  Tasks(Expansion expansion, Costs costs, Objective objective, ProblemBuilder builder) {
    this.steps = expansion.steps;
    this.costs = costs;
    this.freesOutputs = objective == Objective.MAKESPAN;
    this.builder = builder;
  }

  void add(Ties ties, List<Wire> wires) {
    IntPredicate backward = backwardPass(wires);
    Set<String> names = new HashSet<>(2 * steps.size());
    for (int task = 0; task < steps.size(); task++) {
      // A node of a call may be named just like one of the main graph.
      String name = steps.get(task).name();
      builder.task(
          new Task(names.add(name) ? name : name + "#" + task, size(task), backward.test(task)),
          ties.group(task));
    }
    LongObjectHashMap<Tensor> tensors = new LongObjectHashMap<>(steps.size());
    for (Wire wire : wires) {
      if (!wire.isBackward()) {
        long key = (long) wire.port() * steps.size() + wire.source();
        builder.edge(
            tensors.getIfAbsentPut(key, () -> tensor(wire.source(), wire.port())), wire.target());
      }
    }
  }

  /** The backward pass is the ops in a gradient's scope, and all that depend on them. */
  private IntPredicate backwardPass(List<Wire> wires) {
    int[] gradients = IntStream.range(0, steps.size()).filter(this::isInGradientScope).toArray();
    EdgeList readers = new EdgeList(steps.size());
    wires.forEach(wire -> readers.add(wire.source(), wire.target()));
    return new DepthFirst(readers.toGraph(), gradients)::reaches;
  }

  private boolean isInGradientScope(int task) {
    String name = steps.get(task).name();
    return name.contains("gradient") && BACKWARD.matcher(name).find();
  }

  private double size(int task) {
    Step step = steps.get(task);
    double size = Work.heldBy(step.node());
    if (!freesOutputs && !step.isBoundary() && !Work.isFree(step.node())) {
      for (int port = 0; port < step.outputCount(); port++) {
        size += costs.bytes(task, port);
      }
    }
    return size;
  }

  private Tensor tensor(int task, int port) {
    double bytes = port == Wiring.CONTROL ? 0 : costs.bytes(task, port);
    boolean isTemporary = freesOutputs && Work.heldBy(steps.get(task).node()) == 0;
    return builder.tensor(task, bytes * costs.repeats(task), isTemporary ? bytes : 0);
  }
}
