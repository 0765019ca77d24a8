package dev.settle.tensorflow.usage;

import dev.settle.graph.Value;
import dev.settle.tensorflow.Body;
import dev.settle.tensorflow.CallKind;
import dev.settle.tensorflow.Model;
import dev.settle.tensorflow.Node;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.tensorflow.proto.OpDef;

/**
 * The nodes that one run needs, in the main graph and in functions. TensorFlow prunes the others.
 *
 * <p>A function keeps its stateful nodes, its control outputs and the results that are asked of it.
 * A plain call within a function is inlined before pruning, so it asks only for the results that
 * are used, and needs only the inputs that lead to them. Any other caller takes and gives all.
 */
public final class Demand {
  private record Need(Body body, Value value) {}

  private final Model model;
  private final Set<Value> fed;
  private final boolean isCompiled;
  private final Map<Body, BitSet> needed = new LinkedHashMap<>();
  private final Map<Body, List<Node>> callers = new HashMap<>();
  private final Set<Value> passedOn = new HashSet<>();
  private final Deque<Need> waiting = new ArrayDeque<>();
  private final Deque<Node> mustRun = new ArrayDeque<>();

  private Demand(Model model, Set<Value> fed, boolean isCompiled) {
    this.model = model;
    this.fed = fed;
    this.isCompiled = isCompiled;
  }

  /** Returns what the given nodes of the main graph need, if the given tensors are fed. */
  static Demand of(Model model, Collection<Node> targets, Set<Value> fed) {
    Demand demand = new Demand(model, fed, false);
    targets.forEach(demand::add);
    return demand.complete();
  }

  /** Returns what is left for XLA to compile of a function and of all that it calls. */
  public static Demand ofCompiled(Model model, Body function) {
    Demand demand = new Demand(model, Set.of(), true);
    demand.enter(function);
    demand.askForResults(function);
    return demand.complete();
  }

  /** Returns whether the run needs a node. */
  public boolean includes(Node node) {
    BitSet nodes = needed.get(node.body());
    return nodes != null && nodes.get(node.index());
  }

  /** Returns the indexes of the needed nodes of one body. The set must not be changed. */
  BitSet indexesIn(Body body) {
    return needed.getOrDefault(body, new BitSet());
  }

  /** Returns whether the run gets to a function. */
  boolean reaches(Body function) {
    return needed.containsKey(function);
  }

  /** Returns the needed nodes, body by body and in file order within each. */
  public List<Node> nodes() {
    List<Node> all = new ArrayList<>();
    needed.forEach((body, nodes) -> nodes.stream().forEach(at -> all.add(body.nodes().get(at))));
    return all;
  }

  /** Returns the needed nodes that run a function. */
  public List<Node> callersOf(Body function) {
    return List.copyOf(callers.getOrDefault(function, List.of()));
  }

  /** Returns whether TensorFlow takes a node to have state or side effects. */
  public static boolean isStateful(Node node) {
    return node.signature().definition().map(OpDef::getIsStateful).orElse(false);
  }

  /** Returns whether a function lists a node among its control outputs. */
  public static boolean isControlOutput(Node node) {
    int control = node.outputCount();
    return control < node.op().resultCount()
        && node.op().result(control).uses().stream()
            .anyMatch(use -> Node.find(use.user()).isEmpty());
  }

  private Demand complete() {
    while (!waiting.isEmpty() || !mustRun.isEmpty()) {
      if (waiting.isEmpty()) {
        add(mustRun.pop());
      } else {
        meet(waiting.pop());
      }
    }
    return this;
  }

  private void meet(Need need) {
    if (need.value instanceof Value.Argument) {
      passUp(need.body, need.value);
    } else if (!fed.contains(need.value)) {
      Optional<Node> source = Node.find(need.value.owner());
      if (source.isPresent()) {
        addOutput(source.get(), need.value);
      }
    }
  }

  private void passUp(Body function, Value argument) {
    if (passedOn.add(argument)) {
      for (Node call : callers.getOrDefault(function, List.of())) {
        askForInput(call, argument.index());
      }
    }
  }

  private void askForInput(Node node, int operand) {
    if (operand < node.op().operandCount() && !hasSourceInMain(node, operand)) {
      waiting.push(new Need(node.body(), node.op().operand(operand)));
    }
  }

  /** Nothing is inlined in the main graph, so a second output of a node there adds no need. */
  private boolean hasSourceInMain(Node node, int operand) {
    int source = node.body().isMain() ? node.sourceIndex(operand) : -1;
    return source >= 0 && includes(node.body().nodes().get(source));
  }

  private void addOutput(Node node, Value output) {
    add(node);
    if (isInlined(node) && output.index() < node.outputCount() && passedOn.add(output)) {
      Body callee = model.functionsOf(node).get(0);
      waiting.push(new Need(callee, callee.results().get(output.index())));
    }
  }

  private void add(Node node) {
    if (includes(node)) {
      return;
    }
    needed.computeIfAbsent(node.body(), unused -> new BitSet()).set(node.index());
    boolean isInlined = isInlined(node);
    for (int i = isInlined ? node.inputCount() : 0; i < node.op().operandCount(); i++) {
      askForInput(node, i);
    }
    for (Body callee : model.functionsOf(node)) {
      callers.computeIfAbsent(callee, unused -> new ArrayList<>()).add(node);
      enter(callee);
      if (isInlined) {
        callee.function().arguments().stream()
            .filter(passedOn::contains)
            .forEach(argument -> askForInput(node, argument.index()));
      } else {
        askForResults(callee);
      }
    }
  }

  private void askForResults(Body function) {
    function.results().forEach(result -> waiting.push(new Need(function, result)));
  }

  private void enter(Body function) {
    if (needed.putIfAbsent(function, new BitSet()) == null) {
      function.nodes().stream()
          .filter(node -> isStateful(node) || isControlOutput(node))
          .forEach(mustRun::push);
    }
  }

  private boolean isInlined(Node node) {
    List<Body> callees = model.functionsOf(node);
    if (callees.size() != 1 || node.body().isMain() || (node.mustCompile() && !isCompiled)) {
      return false;
    }
    CallKind kind = CallKind.of(node);
    return (kind == CallKind.PARTITIONED || kind == CallKind.BY_NAME)
        && callees.get(0).results().size() == node.outputCount()
        && callees.get(0).function().arguments().size() == node.inputCount();
  }
}
