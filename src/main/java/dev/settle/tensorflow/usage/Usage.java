package dev.settle.tensorflow.usage;

import dev.settle.graph.Use;
import dev.settle.graph.Value;
import dev.settle.tensorflow.Body;
import dev.settle.tensorflow.MetaGraph;
import dev.settle.tensorflow.Model;
import dev.settle.tensorflow.Node;
import dev.settle.tensorflow.SignatureDef;
import dev.settle.tensorflow.TensorName;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * What TensorFlow runs each node of a model for. Loading restores the variables and runs the init
 * op. After that a user may run any signature, or any node if the model has no signature.
 */
public final class Usage {
  private record Run(Purpose purpose, Demand demand) {}

  private final Model model;
  private final boolean hasSignatures;
  private final Set<Node> fed = new HashSet<>();

  /** In order of purpose. */
  private final List<Run> runs = new ArrayList<>();

  private Usage(Model model) {
    this.model = model;
    Optional<MetaGraph> meta = model.metaGraph();
    hasSignatures = meta.isPresent() && !meta.get().signatures().isEmpty();
    Set<Node> restoring = Checkpoints.restoring(model);
    Set<Node> saving = Checkpoints.saving(model);
    meta.flatMap(MetaGraph::saver)
        .ifPresent(
            saver -> {
              restoring.addAll(nodes(List.of(saver.restore())));
              saving.addAll(nodes(List.of(saver.save())));
            });
    List<Node> initializing = nodes(meta.flatMap(MetaGraph::initOp).stream().toList());
    if (hasSignatures) {
      meta.orElseThrow().signatures().values().forEach(this::addSignature);
      add(Purpose.REQUEST, nodes(meta.flatMap(MetaGraph::trainOp).stream().toList()));
    } else {
      Set<Node> others = new HashSet<>(initializing);
      others.addAll(restoring);
      others.addAll(saving);
      add(Purpose.REQUEST, sinksBut(others));
    }
    add(Purpose.INITIALIZING, initializing);
    add(Purpose.RESTORING, restoring);
    add(Purpose.SAVING, saving);
    add(hasSignatures ? Purpose.UNUSED : Purpose.REQUEST, nodesWithoutPurpose());
  }

  /** Works out the usage of a model. Edits to its devices and ties do not change the result. */
  public static Usage of(Model model) {
    return new Usage(model);
  }

  /** Returns the most important purpose that a node serves. */
  public Purpose purpose(Node node) {
    Optional<Purpose> own = first(demand -> demand.includes(node));
    return own.orElseGet(() -> Purpose.UNUSED.and(purpose(node.body())));
  }

  /** Returns the most important purpose that the main graph or a function serves. */
  public Purpose purpose(Body body) {
    return body.isMain()
        ? Purpose.REQUEST
        : first(demand -> demand.reaches(body)).orElse(Purpose.SPARE);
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

  /** Returns whether a failure of a whole function keeps the model from being used. */
  public boolean isRun(Body body) {
    return isRun(purpose(body));
  }

  /** Returns whether a signature feeds an output of the node. */
  public boolean isFed(Node node) {
    return fed.contains(node);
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
    return runs.stream()
        .filter(run -> isRun(run.purpose))
        .map(Run::demand)
        .allMatch(
            demand ->
                waiters.stream().anyMatch(demand::includes)
                    || readers.stream().noneMatch(demand::includes));
  }

  private Optional<Purpose> first(Predicate<Demand> test) {
    for (Run run : runs) {
      if (test.test(run.demand)) {
        return Optional.of(run.purpose);
      }
    }
    return Optional.empty();
  }

  private void addSignature(SignatureDef signature) {
    Set<Value> values = new HashSet<>();
    for (TensorName name : signature.feeds()) {
      Optional<Node> node = model.main().node(name.node());
      if (node.isPresent() && name.output() >= 0 && name.output() < node.get().outputCount()) {
        fed.add(node.get());
        values.add(node.get().op().result(name.output()));
      }
    }
    runs.add(new Run(Purpose.REQUEST, Demand.of(model, nodes(signature.fetches()), values)));
  }

  private void add(Purpose purpose, Collection<Node> targets) {
    if (!targets.isEmpty()) {
      runs.add(new Run(purpose, Demand.of(model, targets, Set.of())));
      runs.sort(Comparator.comparing(Run::purpose));
    }
  }

  private List<Node> nodes(List<TensorName> names) {
    return names.stream().flatMap(name -> model.main().node(name.node()).stream()).toList();
  }

  private List<Node> sinksBut(Set<Node> others) {
    return model.main().nodes().stream()
        .filter(node -> !others.contains(node) && node.consumers().isEmpty())
        .toList();
  }

  private List<Node> nodesWithoutPurpose() {
    return model.main().nodes().stream()
        .filter(node -> first(demand -> demand.includes(node)).isEmpty())
        .toList();
  }
}
