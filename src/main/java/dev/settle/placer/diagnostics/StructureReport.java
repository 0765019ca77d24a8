package dev.settle.placer.diagnostics;

import dev.settle.io.Plurals;
import dev.settle.placer.Code;
import dev.settle.placer.Diagnostic.Step;
import dev.settle.placer.kernels.NodeKind;
import dev.settle.placer.workgraph.NodeOrder;
import dev.settle.placer.workgraph.Vertex;
import dev.settle.placer.workgraph.WorkGraph;
import dev.settle.tensorflow.Body;
import dev.settle.tensorflow.Node;
import dev.settle.tensorflow.Problem;
import dev.settle.tensorflow.registry.DataTypes;
import dev.settle.tensorflow.registry.OpRegistry;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.tensorflow.proto.DataType;

/** Reports what TensorFlow refuses while it imports a body, in the order in which it does so. */
public final class StructureReport {
  private static final int CYCLE_STEPS_SHOWN = 8;

  private final List<Problem> problems;
  private final WorkGraph graph;
  private final Body body;
  private final Findings findings;

  public StructureReport(List<Problem> problems, WorkGraph graph, Findings findings) {
    this.problems = problems;
    this.graph = graph;
    this.body = graph.top.body;
    this.findings = findings;
  }

  /** Writes the findings, given what {@link #invalidNames} returned. */
  public void write(NodeOrder order, List<Node> invalidNames) {
    graph.select(kind -> kind.origin() == NodeKind.Origin.UNKNOWN).forEach(this::reportUnknownOp);
    for (Node node : invalidNames) {
      reportName(graph.top.vertex(node.index()));
    }

    report(Problem.Kind.DUPLICATE_FUNCTION);
    report(Problem.Kind.DUPLICATE_NODE);
    report(Problem.Kind.MISSING_INPUT);
    report(Problem.Kind.WRONG_INPUTS);
    for (int id = 0; id < graph.size(); id++) {
      checkAttributesAndInputs(graph.vertex(id));
    }
    order.cycles().forEach(this::reportCycle);
    order.starvedMerges().forEach(this::reportStarved);
    report(Problem.Kind.MISSING_FUNCTION);
  }

  private void reportUnknownOp(Vertex vertex) {
    String op = vertex.kind.type();
    DiagnosticBuilder finding = findings.refusal(Code.UNKNOWN_OP, op, vertex);
    if (finding.isBlank()) {
      String release = "TensorFlow " + OpRegistry.TENSORFLOW_VERSION;
      finding.says(findings.quote(vertex) + " has the unknown op " + op + ".");
      String fact = "has the op %s, which is neither in %s nor a function of the model.";
      finding.because(findings.step(vertex, fact.formatted(op, release)));
      finding.advises(
          "Load the library that defines the op. If it runs on the CPU only, pass --custom-ops-on-cpu.");
    }
  }

  /** Returns the nodes whose names TensorFlow refuses. It checks only those of the main graph. */
  public static List<Node> invalidNames(Body body) {
    List<Node> invalid = new ArrayList<>();
    for (Node node : body.isMain() ? body.nodes() : List.<Node>of()) {
      if (!isValidName(node.name())) {
        invalid.add(node);
      }
    }
    return invalid;
  }

  private void reportName(Vertex vertex) {
    invalid(
        vertex,
        "name",
        "has a name that TensorFlow refuses",
        "Rename it: start with a letter, a digit or a dot, and go on with those or _ - / >.");
  }

  private static boolean isValidName(String name) {
    boolean atStart = true;
    for (int i = 0; i < name.length(); i++) {
      char c = name.charAt(i);
      boolean canStart =
          (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '.';
      if (!canStart && (atStart || (c != '_' && c != '-' && c != '/' && c != '>'))) {
        return false;
      }
      atStart = c == '>';
    }
    return !atStart;
  }

  private void checkAttributesAndInputs(Vertex vertex) {
    Optional<String> fault = vertex.kind.fault();
    if (fault.isPresent()) {
      invalid(vertex, fault.get(), fault.get(), "Correct the attribute.");
      return;
    }
    for (int edge = graph.firstIn(vertex.id); edge != WorkGraph.END; edge = graph.nextIn(edge)) {
      Vertex source = graph.vertex(graph.source(edge));
      DataType wanted = vertex.kind.input(graph.targetPort(edge));
      DataType given = source.kind.output(graph.sourcePort(edge));
      if (!fits(given, wanted) && source.kind.fault().isEmpty()) {
        String has = findings.quote(source) + " gives " + DataTypes.name(given);
        String needs = DataTypes.name(wanted) + " as input " + graph.targetPort(edge);
        String clause = "takes " + needs + ", but " + has;
        List<Object> cause = List.of(body, source.name, graph.sourcePort(edge), wanted);
        invalid(vertex, cause, clause, "Correct the types, or cast the input.");
      }
    }
  }

  private static boolean fits(DataType given, DataType wanted) {
    boolean isUnknown = given == DataType.DT_INVALID || wanted == DataType.DT_INVALID;
    return given == wanted || isUnknown || DataTypes.base(given) == wanted;
  }

  private void invalid(Vertex vertex, Object cause, String clause, String advice) {
    DiagnosticBuilder finding = findings.refusal(Code.INVALID_NODE, cause, vertex);
    if (finding.isBlank()) {
      Step step = findings.step(vertex, clause + ".");
      finding.says(step.text()).because(step).advises(advice);
    }
  }

  private void report(Problem.Kind kind) {
    for (Problem problem : problems) {
      if (problem.kind() != kind) {
        continue;
      }
      Object cause = List.of(kind, body, problem.subject());
      Optional<Vertex> vertex = problem.node().map(node -> graph.top.vertex(node.index()));
      DiagnosticBuilder finding =
          vertex.isPresent()
              ? findings.refusal(codeOf(kind), cause, vertex.get())
              : findings.refusal(codeOf(kind), cause);
      if (finding.isBlank()) {
        String text = DiagnosticBuilder.sentence(problem.message());
        finding.says(text).advises(adviceOn(problem));
        finding.because(new Step(vertex.map(findings::name).orElse(body.name()), text));
      }
    }
  }

  private static Code codeOf(Problem.Kind kind) {
    return switch (kind) {
      case MISSING_INPUT -> Code.MISSING_INPUT;
      case MISSING_FUNCTION -> Code.MISSING_FUNCTION;
      default -> Code.INVALID_NODE;
    };
  }

  private static String adviceOn(Problem problem) {
    return switch (problem.kind()) {
      case MISSING_INPUT -> "Add '" + problem.subject() + "', or correct the input's name.";
      case MISSING_FUNCTION -> "Add '" + problem.subject() + "' to the model's function library.";
      case WRONG_INPUTS ->
          "Give the node the inputs that its op declares, and control inputs last.";
      case DUPLICATE_NODE, DUPLICATE_FUNCTION -> "Rename or remove one of the two.";
    };
  }

  private void reportStarved(Node merge) {
    Vertex vertex = graph.top.vertex(merge.index());
    Step step = findings.step(vertex, "is a Merge with a control input from a NextIteration.");
    DiagnosticBuilder finding = findings.refusal(Code.CYCLE, merge, vertex).because(step);
    finding.says("TensorFlow takes " + findings.quote(vertex) + " to be in a cycle.");
    finding.advises("Remove the control input, or make the Merge wait for another node.");
  }

  private void reportCycle(List<Node> cycle) {
    List<Vertex> ring = cycle.stream().map(node -> graph.top.vertex(node.index())).toList();
    DiagnosticBuilder finding = findings.refusal(Code.CYCLE, cycle.get(0));
    if (!finding.isBlank()) {
      return;
    }
    String size = Plurals.count(ring.size(), "node");
    finding.says(findings.quote(ring.get(0)) + " depends on itself, in a cycle of " + size + ".");
    finding.advises(
        "Remove one of these inputs. A loop needs an Enter, and a NextIteration that feeds a Merge.");
    for (int i = 0; i < ring.size(); i++) {
      finding.involves(findings.name(ring.get(i)));
      if (i < CYCLE_STEPS_SHOWN || i == ring.size() - 1) {
        String next = findings.quote(ring.get((i + 1) % ring.size()));
        finding.because(findings.step(ring.get(i), "has an input from " + next + "."));
      }
    }
  }

  /** Reports a call that TensorFlow must inline or look into, from inside the same function. */
  public static void reportRecursion(Vertex call, Body function, Findings findings) {
    DiagnosticBuilder finding = findings.refusal(Code.RECURSIVE_CALL, function, call);
    if (finding.isBlank()) {
      String name = "'" + function.name() + "'";
      finding.says("The function " + name + " calls itself, so TensorFlow cannot look into it.");
      finding.because(findings.step(call, "calls " + name + " from inside " + name + "."));
      finding.advises("Replace the recursion by a loop.");
    }
  }
}
