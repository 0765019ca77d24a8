package dev.settle.jit;

import dev.settle.jit.contraction.Refusal;
import dev.settle.jit.graph.JitGraph;
import dev.settle.jit.ordering.MustBeConstant;
import dev.settle.tensorflow.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Explains in one sentence why the pass keeps two vertices in different clusters. */
final class RefusalWording {
  /** A longer path is shown by this many edges at each end. */
  private static final int EDGES_AT_EACH_END = 4;

  /** A sentence without its full stop, and the vertices that show it besides the edge's ends. */
  private record Evidence(String text, List<Integer> witnesses) {
    Evidence(String text, Integer... witnesses) {
      this(text, List.of(witnesses));
    }
  }

  private final ClusteringPass pass;
  private final JitGraph graph;
  private final String path;

  RefusalWording(ClusteringPass pass, String path) {
    this.pass = pass;
    this.graph = pass.graph();
    this.path = path;
  }

  static Cause causeOf(Refusal.Kind kind) {
    return switch (kind) {
      case CONDITIONS -> Cause.CONDITIONS;
      case DEVICES -> Cause.DEVICES;
      case SCOPES -> Cause.SCOPES;
      case TOO_LARGE -> Cause.TOO_LARGE;
      case WAITS_FOR_DEVICE -> Cause.DEVICE_WAIT;
      case UNSAFE_PAIR -> Cause.RESOURCE_ORDER;
      case CYCLE -> Cause.CYCLE;
    };
  }

  String name(int vertex) {
    return path + graph.name(vertex);
  }

  String quote(int vertex) {
    return "'" + name(vertex) + "'";
  }

  /** Returns the reason for the edge between two vertices, one of which is the neighbour. */
  Reason of(Refusal refusal, int from, int to, int neighbour) {
    Evidence evidence = evidence(refusal, from, to);
    List<String> witnesses = new ArrayList<>(List.of(name(from), name(to)));
    evidence.witnesses.forEach(vertex -> witnesses.add(name(vertex)));
    String text = quote(from) + " and " + quote(to) + " stay apart: " + evidence.text + ".";
    Cause cause = causeOf(pass.clusters().refusalKind(from, to).orElseThrow());
    return new Reason(cause, name(neighbour), text, witnesses);
  }

  /** Returns the reason of a stateful vertex whose result must be constant. */
  Reason ofConstant(int vertex) {
    Node node = Objects.requireNonNull(graph.node(vertex));
    MustBeConstant.Demand demand = pass.analyses().mustBeConstant().why(node.op()).orElseThrow();
    Node user = Node.of(demand.user());
    boolean isHere = user.body().equals(graph.body());
    String where =
        isHere
            ? quote(graph.vertex(user))
            : "'%s' in the function '%s'".formatted(user.name(), user.body().name());
    String text =
        "%s is stateful, and XLA needs its result as a constant, for the input '%s' of the %s %s."
            .formatted(quote(vertex), demand.input(), user.type(), where);
    List<String> witnesses = isHere ? List.of(name(graph.vertex(user))) : List.of();
    return new Reason(Cause.MUST_BE_CONSTANT, name(vertex), text, witnesses);
  }

  private Evidence evidence(Refusal refusal, int from, int to) {
    if (refusal instanceof Refusal.Devices devices) {
      return new Evidence(
          "their groups are on %s and on %s, and XLA can pick no one device for both"
              .formatted(
                  String.join(" with ", devices.first()), String.join(" with ", devices.second())));
    }
    if (refusal instanceof Refusal.ResourceDevice moved) {
      return new Evidence(
          "together they would run on %s, but %s uses a resource on %s"
              .formatted(moved.picked(), quote(moved.node()), graph.deviceName(moved.node())),
          moved.node());
    }
    if (refusal instanceof Refusal.Scopes scopes) {
      return new Evidence(
          "their groups are in the scopes '%s' and '%s'"
              .formatted(scopes.first(), scopes.second()));
    }
    if (refusal instanceof Refusal.TooLarge large) {
      return new Evidence(
          "their groups have %s and %s ops, and a cluster may have %s"
              .formatted(large.first(), large.second(), large.limit()));
    }
    if (refusal instanceof Refusal.WaitsForDevice wait) {
      return new Evidence(
          "%s waits for %s on %s, and one cluster would make both groups wait for that"
              .formatted(
                  quote(wait.waiter()),
                  quote(wait.awaited()),
                  String.join(" with ", wait.devices())),
          wait.awaited(),
          wait.waiter());
    }
    if (refusal instanceof Refusal.UnsafePair pair) {
      return new Evidence(
          "%s may write a resource before %s reads one, and a cluster does its reads first"
              .formatted(withOp(pair.write()), withOp(pair.read())),
          pair.write(),
          pair.read());
    }
    if (refusal instanceof Refusal.Cycle cycle) {
      return ofCycle(cycle.path());
    }
    return new Evidence("the first runs " + when(from) + ", and the second " + when(to));
  }

  private String withOp(int vertex) {
    return quote(vertex) + " (" + graph.kind(vertex).type() + ")";
  }

  private String when(int vertex) {
    String condition = pass.deadness().describe(vertex);
    return switch (condition) {
      case "true" -> "always";
      case "false" -> "never";
      default -> "if " + condition;
    };
  }

  private Evidence ofCycle(List<Refusal.Edge> edges) {
    List<Integer> ends = new ArrayList<>();
    edges.forEach(edge -> ends.addAll(List.of(edge.from(), edge.to())));
    int size = edges.size();
    String route =
        size <= 2 * EDGES_AT_EACH_END + 1
            ? route(edges)
            : route(edges.subList(0, EDGES_AT_EACH_END))
                + " ... "
                + route(edges.subList(size - EDGES_AT_EACH_END, size));
    return new Evidence(
        "one cluster would wait for itself, along a path that leaves it and returns, " + route,
        ends);
  }

  /** A path may enter a group or a loop at one node, and leave it at another. */
  private String route(List<Refusal.Edge> edges) {
    int at = edges.get(0).from();
    StringBuilder text = new StringBuilder(quote(at));
    for (Refusal.Edge edge : edges) {
      if (edge.from() != at) {
        String unit = pass.candidates().contains(at) ? "group" : "loop";
        text.append(" (in one ")
            .append(unit)
            .append(" with ")
            .append(quote(edge.from()))
            .append(')');
      }
      at = edge.to();
      text.append(" -> ").append(quote(at));
    }
    return text.toString();
  }
}
