package dev.settle.jit;

import dev.settle.jit.JitOptions.Level;
import dev.settle.jit.graph.JitGraph;
import dev.settle.placer.kernels.NodeKind;
import dev.settle.placer.workgraph.WorkGraph;
import dev.settle.tensorflow.Body;
import dev.settle.tensorflow.Node;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import org.eclipse.collections.impl.map.mutable.primitive.LongObjectHashMap;
import org.jspecify.annotations.Nullable;
import org.tensorflow.proto.AttrValue;
import org.tensorflow.proto.OpDef;

/** The vertices that the pass may put in a cluster, and why it leaves each other one out. */
final class Candidates {
  private static final String COMPILE = "_XlaCompile";
  private static final String MUST_COMPILE = "_XlaMustCompile";
  private static final String ALREADY_CLUSTERED = "_XlaAlreadyClustered";

  private static final Set<String> TPU_PROGRAMS =
      Set.of("TPUExecute", "TPUExecuteAndUpdateVariables");

  private static final Exclusion OPTED_OUT =
      new Exclusion(Cause.OPTED_OUT, COMPILE + "=false", "is marked " + COMPILE + "=false");

  private static final Exclusion ARGUMENT_OR_RESULT =
      new Exclusion(Cause.BOUNDARY, "argument or result", "is an argument or result of its graph");

  private static final Exclusion PIVOT =
      new Exclusion(
          Cause.BOUNDARY,
          "loop pivot",
          "is a loop's pivot, which starts the constants of each iteration");

  /** What holds for all nodes of one kind on one device. */
  private record Verdict(
      @Nullable Exclusion exclusion,
      boolean isForced,
      @Nullable String scope,
      boolean isStateful,
      boolean isIdentity,
      @Nullable String stopsPass) {}

  private static final Verdict OF_BOUNDARY =
      new Verdict(ARGUMENT_OR_RESULT, false, null, false, false, null);

  private final JitGraph graph;
  private final Level level;
  private final IntPredicate mustBeConstant;
  private final Map<String, Compilability> byDeviceType = new HashMap<>();
  private final LongObjectHashMap<Verdict> known = new LongObjectHashMap<>();
  private final Verdict[] verdicts;
  private final BitSet members = new BitSet();
  private @Nullable Exclusion stop;

  private Candidates(JitGraph graph, Level level, IntPredicate mustBeConstant) {
    this.graph = graph;
    this.level = level;
    this.mustBeConstant = mustBeConstant;
    verdicts = new Verdict[graph.size()];
  }

  /** Finds the candidates. {@code mustBeConstant} is asked only about stateful vertices. */
  static Candidates of(JitGraph graph, JitOptions options, IntPredicate mustBeConstant) {
    Candidates candidates = new Candidates(graph, options.level(), mustBeConstant);
    for (int vertex = 0; vertex < graph.size(); vertex++) {
      candidates.consider(vertex);
    }
    if (candidates.stop != null) {
      candidates.members.clear();
    }
    return candidates;
  }

  boolean isEmpty() {
    return members.isEmpty();
  }

  boolean contains(int vertex) {
    return members.get(vertex);
  }

  /** Returns whether a vertex is marked for compilation, so that its cluster is always kept. */
  boolean isForced(int vertex) {
    return verdicts[vertex].isForced;
  }

  /** Returns the XLA scope that counts at this level, if the vertex has one. */
  @Nullable String scope(int vertex) {
    return verdicts[vertex].scope;
  }

  /** Returns why a vertex is no candidate, or null if it is one. */
  @Nullable Exclusion exclusion(int vertex) {
    if (stop != null) {
      return stop;
    }
    Verdict verdict = verdicts[vertex];
    Node node = graph.node(vertex);
    if (verdict.exclusion != null || node == null) {
      return verdict.exclusion;
    }
    if (verdict.isIdentity) {
      return isLoopPivot(vertex) ? PIVOT : Compilability.ofInput(node).orElse(null);
    }
    if (verdict.isStateful && mustBeConstant.test(vertex)) {
      String text = "is stateful, and XLA needs its result as a constant to compile a later op";
      return new Exclusion(Cause.MUST_BE_CONSTANT, node.type(), text);
    }
    return null;
  }

  private void consider(int vertex) {
    Verdict verdict = verdictOf(vertex);
    verdicts[vertex] = verdict;
    if (stop == null && verdict.stopsPass != null) {
      String text =
          "is in a graph that the pass skips, because '%s' has %s"
              .formatted(graph.name(vertex), verdict.stopsPass);
      stop = new Exclusion(Cause.PASS_STOPPED, verdict.stopsPass, text);
    }
    if (exclusion(vertex) == null) {
      members.set(vertex);
    }
  }

  private Verdict verdictOf(int vertex) {
    Node node = graph.node(vertex);
    if (node == null) {
      return OF_BOUNDARY;
    }
    long key = (long) graph.kind(vertex).id() * graph.cluster().size() + graph.device(vertex);
    Verdict verdict = known.get(key);
    if (verdict == null) {
      verdict = judge(node, graph.cluster().device(graph.device(vertex)).type());
      known.put(key, verdict);
    }
    return verdict;
  }

  private Verdict judge(Node node, String deviceType) {
    boolean isForced =
        isMarked(node, COMPILE) || (level != Level.OFF && isMarked(node, MUST_COMPILE));
    String scope = level == Level.OFF ? "_XlaScope" : "_XlaInternalScope";
    return new Verdict(
        exclusionOf(node, deviceType, isForced),
        isForced,
        node.attribute(scope)
            .map(value -> value.getS().toStringUtf8())
            .filter(name -> !name.isEmpty())
            .orElse(null),
        node.signature().definition().map(OpDef::getIsStateful).orElse(false),
        node.type().equals("Identity") || node.type().equals("RefIdentity"),
        whatStopsPass(node));
  }

  private @Nullable Exclusion exclusionOf(Node node, String deviceType, boolean isForced) {
    Optional<AttrValue> mark = node.attribute(COMPILE).or(() -> markOfFunction(node, COMPILE));
    if (mark.isPresent() && mark.get().hasB() && !mark.get().getB()) {
      return OPTED_OUT;
    }
    if (!isForced && !level.enables(deviceType)) {
      String text = "is on a " + deviceType + ", for which auto-clustering is off";
      return new Exclusion(Cause.NOT_ENABLED, deviceType, text);
    }
    if (node.type().equals("_Arg") || node.type().equals("_Retval")) {
      return ARGUMENT_OR_RESULT;
    }
    return byDeviceType
        .computeIfAbsent(deviceType, type -> new Compilability(graph.model(), type))
        .ofSignature(node)
        .orElse(null);
  }

  private static @Nullable String whatStopsPass(Node node) {
    if (TPU_PROGRAMS.contains(node.type())) {
      return "the op " + node.type();
    }
    return node.attribute(ALREADY_CLUSTERED).isPresent()
        ? "the attribute " + ALREADY_CLUSTERED
        : null;
  }

  private boolean isMarked(Node node, String name) {
    return node.attribute(name).filter(AttrValue::getB).isPresent()
        || markOfFunction(node, name).filter(AttrValue::getB).isPresent();
  }

  /** Only a call by name takes marks from its function. */
  private Optional<AttrValue> markOfFunction(Node node, String name) {
    Optional<Body> function = graph.model().function(node.type());
    return function.flatMap(body -> body.attribute(name));
  }

  private boolean isLoopPivot(int identity) {
    WorkGraph edges = graph.edges();
    int input = inputEdge(identity, 0);
    if (input == WorkGraph.END || edges.sourcePort(input) != 1) {
      return false;
    }
    NodeKind source = graph.kind(edges.source(input));
    if (!source.is("Switch") && !source.is("RefSwitch") && !source.is("_SwitchN")) {
      return false;
    }
    int predicate = inputEdge(edges.source(input), 1);
    return predicate != WorkGraph.END
        && graph.kind(edges.source(predicate)).is("LoopCond")
        && startsConstant(identity);
  }

  private boolean startsConstant(int vertex) {
    WorkGraph edges = graph.edges();
    for (int edge = edges.firstOut(vertex); edge != WorkGraph.END; edge = edges.nextOut(edge)) {
      int target = edges.target(edge);
      if (edges.isControl(edge) && target != WorkGraph.SINK && graph.kind(target).is("Const")) {
        return true;
      }
    }
    return false;
  }

  private int inputEdge(int vertex, int port) {
    WorkGraph edges = graph.edges();
    int edge = edges.firstIn(vertex);
    while (edge != WorkGraph.END && edges.targetPort(edge) != port) {
      edge = edges.nextIn(edge);
    }
    return edge;
  }
}
