package dev.settle.tensorflow.usage;

import dev.settle.graph.Value;
import dev.settle.tensorflow.MetaGraph;
import dev.settle.tensorflow.Model;
import dev.settle.tensorflow.Node;
import dev.settle.tensorflow.SignatureDef;
import dev.settle.tensorflow.TensorName;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** The runs that TensorFlow may make of a model, each with the nodes that it needs. */
final class Runs {
  record Run(Purpose purpose, Demand demand) {}

  /** The nodes of the main graph that loading and saving run. */
  record Targets(Model model, List<Node> initializing, Set<Node> restoring, Set<Node> saving) {
    static Targets of(Model model) {
      Optional<MetaGraph> meta = model.metaGraph();
      Set<Node> restoring = Checkpoints.restoring(model);
      Set<Node> saving = Checkpoints.saving(model);
      meta.flatMap(MetaGraph::saver)
          .ifPresent(
              saver -> {
                restoring.addAll(nodes(model, List.of(saver.restore())));
                saving.addAll(nodes(model, List.of(saver.save())));
              });
      List<Node> initializing = nodes(model, meta.flatMap(MetaGraph::initOp).stream().toList());
      return new Targets(model, initializing, restoring, saving);
    }

    boolean hasSignatures() {
      Optional<MetaGraph> meta = model.metaGraph();
      return meta.isPresent() && !meta.get().signatures().isEmpty();
    }

    /** Returns whether a user may run any node of the main graph, and nothing else runs one. */
    boolean areAllRequests() {
      return !hasSignatures() && initializing.isEmpty() && restoring.isEmpty() && saving.isEmpty();
    }
  }

  private final Model model;
  private final Set<Node> fed = new HashSet<>();
  private final List<Run> runs = new ArrayList<>();

  Runs(Targets targets) {
    model = targets.model;
    if (targets.hasSignatures()) {
      MetaGraph meta = model.metaGraph().orElseThrow();
      meta.signatures().values().forEach(this::addSignature);
      add(Purpose.REQUEST, nodes(model, meta.trainOp().stream().toList()));
    } else {
      Set<Node> others = new HashSet<>(targets.initializing);
      others.addAll(targets.restoring);
      others.addAll(targets.saving);
      add(Purpose.REQUEST, sinksBut(others));
    }
    add(Purpose.INITIALIZING, targets.initializing);
    add(Purpose.RESTORING, targets.restoring);
    add(Purpose.SAVING, targets.saving);
    add(targets.hasSignatures() ? Purpose.UNUSED : Purpose.REQUEST, nodesWithoutPurpose());
  }

  /** Returns the runs in order of purpose. */
  List<Run> all() {
    return runs;
  }

  boolean isFed(Node node) {
    return fed.contains(node);
  }

  /** Returns the most important purpose of a run whose demand passes a test. */
  Optional<Purpose> first(Predicate<Demand> test) {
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
    runs.add(new Run(Purpose.REQUEST, Demand.of(model, nodes(model, signature.fetches()), values)));
  }

  private void add(Purpose purpose, Collection<Node> targets) {
    if (!targets.isEmpty()) {
      runs.add(new Run(purpose, Demand.of(model, targets, Set.of())));
      runs.sort(Comparator.comparing(Run::purpose));
    }
  }

  private static List<Node> nodes(Model model, List<TensorName> names) {
    return names.stream().flatMap(name -> model.main().node(name.node()).stream()).toList();
  }

  private List<Node> sinksBut(Set<Node> others) {
    List<Node> nodes = model.main().nodes();
    BitSet consumed = new BitSet(nodes.size());
    for (Node node : nodes) {
      for (int operand = 0; operand < node.op().operandCount(); operand++) {
        int source = node.sourceIndex(operand);
        if (source >= 0) {
          consumed.set(source);
        }
      }
    }
    return nodes.stream()
        .filter(node -> !consumed.get(node.index()) && !others.contains(node))
        .toList();
  }

  private List<Node> nodesWithoutPurpose() {
    BitSet needed = new BitSet();
    runs.forEach(run -> needed.or(run.demand.indexesIn(model.main())));
    return model.main().nodes().stream().filter(node -> !needed.get(node.index())).toList();
  }
}
