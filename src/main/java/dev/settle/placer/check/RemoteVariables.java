package dev.settle.placer.check;

import static dev.settle.placer.check.Words.quote;
import static dev.settle.placer.check.Words.step;

import dev.settle.dataflow.Solution;
import dev.settle.dataflow.Solver;
import dev.settle.dataflow.analyses.Resources;
import dev.settle.dataflow.analyses.Variable;
import dev.settle.graph.Value;
import dev.settle.lattice.Subset;
import dev.settle.lattice.device.DeviceName;
import dev.settle.placer.Code;
import dev.settle.placer.Diagnostic;
import dev.settle.placer.Diagnostic.Fix;
import dev.settle.placer.Diagnostic.Severity;
import dev.settle.placer.Diagnostic.Step;
import dev.settle.placer.Diagnostics;
import dev.settle.placer.PlacedBody;
import dev.settle.placer.PlacedNode;
import dev.settle.placer.Placement;
import dev.settle.tensorflow.Body;
import dev.settle.tensorflow.Node;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.tensorflow.proto.DataType;

/**
 * Finds the compiled calls that take a variable from another device. The Placer does not tie a call
 * to its resources, so TensorFlow fails only when the call runs, even if the body ignores them.
 */
final class RemoteVariables {
  /** How many calls deep the callers of a function are kept apart. */
  private static final int DEEPEST_CONTEXT = 3;

  private static final int VARIABLES_EXPLAINED = 3;

  /** A variable, the node that makes it, and the input of a call that it arrives at. */
  private record Passed(Variable variable, PlacedNode maker, int input) {}

  private final Placement placement;
  private final int depth;
  private final Solution solution;
  private final Map<Variable, List<PlacedNode>> makers = new HashMap<>();

  private RemoteVariables(Placement placement, List<Frame> frames, int depth) {
    this.placement = placement;
    this.depth = depth;
    solution = new Solver().withContext(depth).solve(placement.model().graph(), Resources.ANALYSIS);
    for (Frame frame : frames) {
      for (Node node : frame.nodes()) {
        if (makesResource(node)) {
          for (Variable variable : members(solution.get(Resources.ANALYSIS, node.op().result(0)))) {
            makers.computeIfAbsent(variable, unused -> new ArrayList<>()).add(frame.at(node));
          }
        }
      }
    }
  }

  /** Returns a finding for each call and each other device that its variables are on. */
  static List<Diagnostic> find(Placement placement, List<Frame> frames, List<CompiledCall> calls) {
    List<CompiledCall> takers =
        calls.stream()
            .filter(call -> call.node().signature().inputTypes().contains(DataType.DT_RESOURCE))
            .toList();
    if (takers.isEmpty()) {
      return List.of();
    }
    int depth =
        takers.stream()
            .mapToInt(call -> call.frame().context(DEEPEST_CONTEXT).size())
            .max()
            .orElse(0);
    RemoteVariables tracer = new RemoteVariables(placement, frames, depth);
    return takers.stream().flatMap(call -> tracer.check(call).stream()).toList();
  }

  /** A handle that is fed in may point to any device. */
  private static boolean makesResource(Node node) {
    return node.inputCount() == 0
        && node.outputType(0) == DataType.DT_RESOURCE
        && !node.type().startsWith("Placeholder");
  }

  private static List<Variable> members(Subset<Variable> variables) {
    return variables.isAll()
        ? List.of()
        : variables.elements().toSortedList(Comparator.comparing(Variable::toString));
  }

  private List<Diagnostic> check(CompiledCall call) {
    Map<DeviceName, List<Passed>> byDevice = new LinkedHashMap<>();
    for (int input = 0; input < call.node().inputCount(); input++) {
      trace(call, input)
          .ifPresent(
              passed ->
                  byDevice
                      .computeIfAbsent(
                          passed.maker.device().orElseThrow(), unused -> new ArrayList<>())
                      .add(passed));
    }
    List<Diagnostic> findings = new ArrayList<>();
    byDevice.forEach(
        (device, passed) -> {
          if (!device.equals(call.device())) {
            Fix fix = byDevice.size() == 1 ? moveCall(call, device) : moveVariables(call, passed);
            findings.add(finding(call, device, passed, fix));
          }
        });
    return findings;
  }

  /**
   * If several variables may arrive, one on the call's own device gets the benefit of the doubt.
   */
  private Optional<Passed> trace(CompiledCall call, int input) {
    Value handle = call.op().operand(input);
    if (!handle.type().isResource()) {
      return Optional.empty();
    }
    Subset<Variable> variables =
        solution
            .byContext(Resources.ANALYSIS, handle)
            .getOrDefault(call.frame().context(depth), solution.get(Resources.ANALYSIS, handle));
    List<Passed> possible = new ArrayList<>();
    for (Variable variable : members(variables)) {
      List<PlacedNode> nodes = makers.getOrDefault(variable, List.of());
      if (nodes.isEmpty() || nodes.stream().anyMatch(maker -> maker.device().isEmpty())) {
        return Optional.empty();
      }
      nodes.forEach(maker -> possible.add(new Passed(variable, maker, input)));
    }
    return possible.stream()
        .filter(passed -> passed.maker.device().orElseThrow().equals(call.device()))
        .findFirst()
        .or(() -> possible.stream().findFirst());
  }

  private Diagnostic finding(CompiledCall call, DeviceName device, List<Passed> remote, Fix fix) {
    List<Step> cause = new ArrayList<>(List.of(call.explain()));
    remote.stream()
        .limit(VARIABLES_EXPLAINED)
        .forEach(passed -> cause.addAll(explain(call, passed)));
    Set<String> nodes = new LinkedHashSet<>();
    cause.forEach(step -> nodes.add(step.node()));
    remote.forEach(passed -> nodes.add(passed.maker.name()));
    String message =
        "%s is compiled for %s, but uses %s on %s. TensorFlow fails when the call runs."
            .formatted(quote(call.placed()), call.device(), names(remote), device);
    return new Diagnostic(
        Severity.ERROR, Code.XLA_REMOTE_VARIABLE, message, List.copyOf(nodes), cause, fix);
  }

  private List<Step> explain(CompiledCall call, Passed passed) {
    List<Step> steps = new ArrayList<>();
    steps.add(
        step(passed.maker, "is a variable on %s.".formatted(passed.maker.device().orElseThrow())));
    List<Value> arguments = call.callee().body().function().arguments();
    int position = arguments.size() - call.node().inputCount() + passed.input;
    String argument =
        position < 0 ? "" : ", the argument " + quote(arguments.get(position).toString());
    steps.add(
        step(
            call.placed(),
            "takes %s as input %d%s.".formatted(quote(passed.maker), passed.input, argument)));
    firstUser(call.callee(), passed.variable)
        .ifPresent(
            user -> steps.add(step(user, "(%s) uses it there.".formatted(user.node().type()))));
    return steps;
  }

  /** Returns the node nearest the call that does more with a variable than hand it on. */
  private Optional<PlacedNode> firstUser(PlacedBody callee, Variable variable) {
    List<PlacedBody> bodies = new ArrayList<>(List.of(callee));
    Set<Body> seen = new HashSet<>();
    for (int next = 0; next < bodies.size(); next++) {
      PlacedBody body = bodies.get(next);
      for (Node node : body.body().nodes()) {
        if (uses(node, variable) && body.calls(node).isEmpty()) {
          return Optional.of(new PlacedNode(body, node));
        }
      }
      body.calls().stream().filter(inner -> seen.add(inner.body())).forEach(bodies::add);
    }
    return Optional.empty();
  }

  private boolean uses(Node node, Variable variable) {
    return !node.type().startsWith("Identity")
        && node.op().operands().stream()
            .anyMatch(operand -> solution.get(Resources.ANALYSIS, operand).contains(variable));
  }

  private Fix moveCall(CompiledCall call, DeviceName device) {
    String request = Words.requestFor(device, placement.cluster());
    return new Fix(
        "Set the device of %s to %s, or do not compile it."
            .formatted(quote(call.placed()), request),
        List.of(Words.setDevice(call.node(), request)));
  }

  private Fix moveVariables(CompiledCall call, List<Passed> remote) {
    String request = Words.requestFor(call.device(), placement.cluster());
    String text =
        "Move %s to %s, where an initializer follows by itself. Or remove _XlaMustCompile from the call and its function."
            .formatted(names(remote), request);
    return new Fix(
        text,
        remote.stream()
            .map(passed -> Words.setDevice(passed.maker.node(), request))
            .distinct()
            .toList());
  }

  private static String names(List<Passed> variables) {
    return Diagnostics.abridged(
        variables.stream().map(passed -> quote(passed.maker)).distinct().toList());
  }
}
