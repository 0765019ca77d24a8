package dev.settle.planning.models;

import dev.settle.graph.InputException;
import dev.settle.graph.Value;
import dev.settle.graph.algo.DepthFirst;
import dev.settle.graph.algo.EdgeList;
import dev.settle.graph.algo.IntGraph;
import dev.settle.tensorflow.Body;
import dev.settle.tensorflow.MetaGraph;
import dev.settle.tensorflow.Model;
import dev.settle.tensorflow.Node;
import dev.settle.tensorflow.SignatureDef;
import dev.settle.tensorflow.TensorName;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What a {@link Step} feeds and fetches in the main graph of one model. */
final class Endpoints {
  private static final int MOST_CHOICES = 20;

  /** The signature that gives the feeds, if any does. */
  final Optional<SignatureDef> signature;

  /** The tensors that a request supplies, whatever their nodes would compute. */
  final Set<Value> feeds = new LinkedHashSet<>();

  /** The tensors that are asked for. */
  final List<Value> fetches = new ArrayList<>();

  /** The nodes that must run. */
  final List<Node> targets = new ArrayList<>();

  private final Model model;
  private final Body main;

  /**
   * Looks up a step's names.
   *
   * @throws InputException if the model has no such signature or node
   */
  Endpoints(Model model, Step step) {
    this.model = model;
    main = model.main();
    signature = signature(step);
    signature.ifPresent(own -> own.feeds().forEach(name -> tensor(name).ifPresent(feeds::add)));
    if (!step.fetches().isEmpty()) {
      step.fetches().forEach(this::fetch);
    } else if (signature.isPresent()) {
      signature.get().fetches().forEach(this::fetchOutput);
    } else {
      Housekeeping.allBut(model).forEach(this::run);
    }
  }

  /** Returns the model's signatures by name. */
  SortedMap<String, SignatureDef> signatures() {
    return model.metaGraph().map(MetaGraph::signatures).orElseGet(TreeMap::new);
  }

  private Optional<SignatureDef> signature(Step step) {
    SortedMap<String, SignatureDef> all = signatures();
    if (step.signature().isPresent()) {
      String name = step.signature().get();
      if (!all.containsKey(name)) {
        String wayOn =
            all.isEmpty() ? "it has none, so name the step with --fetch" : choose(all.keySet());
        throw new InputException(model.path(), "has no signature '" + name + "'; " + wayOn);
      }
      return Optional.of(all.get(name));
    }
    if (all.isEmpty() || !step.fetches().isEmpty()) {
      return Optional.empty();
    }
    return Optional.ofNullable(all.get(SignatureDef.DEFAULT))
        .or(() -> all.values().stream().filter(own -> !own.inputs().isEmpty()).findFirst())
        .or(() -> all.values().stream().findFirst());
  }

  private void fetch(String text) {
    TensorName name = TensorName.parse(text);
    Node node = main.node(name.node()).orElseThrow(() -> unknownFetch(name));
    if (!text.equals(name.toString())) {
      run(node);
    } else if (name.output() < node.outputCount()) {
      fetches.add(node.op().result(name.output()));
    } else {
      throw new InputException(
          model.path(),
          "cannot fetch '%s': the node's number of outputs is %d"
              .formatted(text, node.outputCount()));
    }
  }

  private InputException unknownFetch(TensorName name) {
    Set<String> choices = new LinkedHashSet<>();
    signatures().values().forEach(own -> own.fetches().forEach(out -> choices.add(out.node())));
    Housekeeping.allBut(model).stream()
        .filter(node -> node.consumers().isEmpty())
        .forEach(node -> choices.add(node.name()));
    return new InputException(
        model.path(),
        "has no node '%s' in its main graph to fetch; %s, or any node before them"
            .formatted(name.node(), choose(choices)));
  }

  /** A signature may name an op that has no output. */
  private void fetchOutput(TensorName name) {
    tensor(name).ifPresentOrElse(fetches::add, () -> fetch(name.node()));
  }

  private void run(Node node) {
    targets.add(node);
    IntStream.range(0, node.outputCount()).forEach(port -> fetches.add(node.op().result(port)));
  }

  private Optional<Value> tensor(TensorName name) {
    return main.node(name.node())
        .filter(node -> name.output() < node.outputCount())
        .map(node -> node.op().result(name.output()));
  }

  /**
   * Returns the tensors that come into the step, by each of their names. The keys of signatures
   * come first, and then the names of nodes.
   */
  Map<String, Value> inputs() {
    Set<Value> tensors = new LinkedHashSet<>(feeds);
    DepthFirst needed = new DepthFirst(producers(), roots());
    for (Node node : main.nodes()) {
      boolean isPlaceholder = node.type().startsWith("Placeholder") && node.outputCount() == 1;
      if (isPlaceholder && needed.reaches(node.index()) && !node.op().result(0).isResource()) {
        tensors.add(node.op().result(0));
      }
    }
    Map<String, Value> byName = new LinkedHashMap<>();
    for (SignatureDef own : signature.map(List::of).orElse(List.copyOf(signatures().values()))) {
      own.inputs()
          .forEach(
              (key, parts) -> {
                if (parts.size() == 1) {
                  tensor(parts.get(0).name())
                      .filter(tensors::contains)
                      .ifPresent(value -> byName.putIfAbsent(key, value));
                }
              });
    }
    for (Value value : tensors) {
      String node = Node.of(value.owner()).name();
      byName.putIfAbsent(value.index() == 0 ? node : node + ":" + value.index(), value);
    }
    return byName;
  }

  private int[] roots() {
    return IntStream.concat(
            targets.stream().mapToInt(Node::index),
            fetches.stream().mapToInt(value -> Node.of(value.owner()).index()))
        .toArray();
  }

  private IntGraph producers() {
    EdgeList edges = new EdgeList(main.nodes().size());
    for (Node node : main.nodes()) {
      for (int operand = 0; operand < node.op().operandCount(); operand++) {
        if (!feeds.contains(node.op().operand(operand))) {
          node.source(operand).ifPresent(source -> edges.add(node.index(), source.index()));
        }
      }
    }
    return edges.toGraph();
  }

  /** Words a list of choices, which may be long. */
  static String choose(Collection<String> names) {
    String first = names.stream().limit(MOST_CHOICES).collect(Collectors.joining(", "));
    int rest = names.size() - MOST_CHOICES;
    return "choose from " + first + (rest > 0 ? " and " + rest + " more" : "");
  }
}
