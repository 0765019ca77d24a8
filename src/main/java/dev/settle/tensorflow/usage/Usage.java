package dev.settle.tensorflow.usage;

import dev.settle.graph.Use;
import dev.settle.tensorflow.Body;
import dev.settle.tensorflow.Model;
import dev.settle.tensorflow.Node;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What TensorFlow runs each node of a model for. Loading restores the variables and runs the init
 * op. After that a user may run any signature, or any node if the model has no signature.
 */
public final class Usage {
  private final boolean hasSignatures;
  private final Runs.Targets targets;
  private @Nullable Runs runs;

  private Usage(Model model) {
    targets = Runs.Targets.of(model);
    hasSignatures = targets.hasSignatures();
  }

  /** Works out the usage of a model. Edits to its devices and ties do not change the result. */
  public static Usage of(Model model) {
    return new Usage(model);
  }

  /** Returns the most important purpose that a node serves. */
  public Purpose purpose(Node node) {
    if (node.body().isMain() && targets.areAllRequests()) {
      return Purpose.REQUEST;
    }
    Optional<Purpose> own = runs().first(demand -> demand.includes(node));
    return own.orElseGet(() -> Purpose.UNUSED.and(purpose(node.body())));
  }

  /** Returns the most important purpose that the main graph or a function serves. */
  public Purpose purpose(Body body) {
    return body.isMain()
        ? Purpose.REQUEST
        : runs().first(demand -> demand.reaches(body)).orElse(Purpose.SPARE);
  }

  /** Returns whether a failure in what serves that purpose keeps the model from being used. */
  public boolean isRun(Purpose purpose) {
    return switch (purpose) {
      case REQUEST, INITIALIZING, RESTORING -> true;
      case SAVING -> !hasSignatures;
      case UNUSED, SPARE -> false;
    };
  }

  /** Returns whether a failure of a node keeps the model from being used. */
  public boolean isRun(Node node) {
    return isRun(purpose(node));
  }

  /** Returns whether a signature feeds an output of the node. */
  public boolean isFed(Node node) {
    return hasSignatures && runs().isFed(node);
  }

  /**
   * Returns whether a control edge leaves a node in every run, once the graph is pruned. TensorFlow
   * gives one to a node that nothing consumes.
   */
  public boolean hasControlSuccessor(Node node) {
    if (!node.body().isMain() && Demand.isControlOutput(node)) {
      return true;
    }
    Set<Node> waiters = new HashSet<>();
    Set<Node> readers = new HashSet<>();
    for (Use use : node.consumers()) {
      Node consumer = Node.of(use.user());
      (use.index() < consumer.inputCount() ? readers : waiters).add(consumer);
    }
    if (node.body().isMain() && !hasSignatures) {
      return waiters.containsAll(readers);
    }
    return runs().all().stream()
        .filter(run -> isRun(run.purpose()))
        .map(Runs.Run::demand)
        .allMatch(
            demand ->
                waiters.stream().anyMatch(demand::includes)
                    || readers.stream().noneMatch(demand::includes));
  }

  /** Following every edge of a large graph takes long, and most questions need none of it. */
  private synchronized Runs runs() {
    if (runs == null) {
      runs = new Runs(targets);
    }
    return runs;
  }
}
