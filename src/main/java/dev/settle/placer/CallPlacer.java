package dev.settle.placer;

import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import dev.settle.placer.colocation.Colocation;
import dev.settle.placer.colocation.DeepCalls;
import dev.settle.placer.diagnostics.Findings;
import dev.settle.placer.diagnostics.Grading;
import dev.settle.placer.diagnostics.RequestReport;
import dev.settle.placer.groups.Assignment;
import dev.settle.placer.groups.Invocation;
import dev.settle.placer.groups.Invocation.Mode;
import dev.settle.placer.groups.PlacedGraph;
import dev.settle.placer.kernels.Devices;
import dev.settle.placer.kernels.NodeKind;
import dev.settle.placer.lowering.GraphImport;
import dev.settle.placer.lowering.GrapplerInlining;
import dev.settle.placer.lowering.InPlaceRewrites;
import dev.settle.placer.lowering.Lowering;
import dev.settle.placer.lowering.LoweringPolicy;
import dev.settle.placer.lowering.Session;
import dev.settle.placer.workgraph.Callee;
import dev.settle.placer.workgraph.Scope;
import dev.settle.placer.workgraph.Vertex;
import dev.settle.placer.workgraph.WorkGraph;
import dev.settle.placer.workgraph.WorkGraph.Tensor;
import dev.settle.tensorflow.Body;
import dev.settle.tensorflow.CallKind;
import dev.settle.tensorflow.Node;
import dev.settle.tensorflow.registry.OpRegistry.Category;
import dev.settle.tensorflow.usage.Purpose;
import dev.settle.tensorflow.usage.Usage;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.tensorflow.proto.AttrValue;
import org.tensorflow.proto.ConfigProto;
import org.tensorflow.proto.DataType;
import org.tensorflow.proto.OpDef;

/**
 * Places a body and every function that it leads to, as TensorFlow does when each call first runs.
 * Calls that hand a function the same devices share its placement, so that the work grows with the
 * library and not with the number of paths through it.
 */
final class CallPlacer {
  /** A function that a node runs and that TensorFlow did not inline. */
  record Site(Callee call, Invocation invocation) {}

  /** What decides whether a function's body is placed softly. */
  enum SoftPlacement {
    /** As the call's {@code config_proto} says, or else as its caller: the Placer alone. */
    AS_CONFIGURED,
    /** As in a running session: by the session's setting, unless Grappler inlines the call. */
    AS_RUN,
    NEVER
  }

  /** A call that is yet to be followed. The {@code turn} counts those before it. */
  private record Pending(
      Invocation invocation, String path, int depth, Purpose purpose, int turn) {}

  private record Caller(Scope scope, Node node) {}

  private final Session session;
  private final DeepCalls.Summaries summaries = new DeepCalls.Summaries();
  private final SoftPlacement softPlacement;
  private final boolean isSessionSoft;
  private final GrapplerInlining grappler;
  private final Findings findings;
  private final Grading.Rule rule;
  private final Map<Invocation, Purpose> purposes = new HashMap<>();

  private final Map<Invocation, String> paths = new LinkedHashMap<>();
  private final Map<Invocation, PlacedGraph> placed = new HashMap<>();
  private final Map<Caller, List<Site>> sites = new HashMap<>();
  private final Set<Body> reached = new HashSet<>();
  private final Set<Invocation> inlinedByName = new HashSet<>();

  /** Calls that share a placement are followed once, so the most important goes first. */
  private final Queue<Pending> queue =
      new PriorityQueue<>(Comparator.comparing(Pending::purpose).thenComparingInt(Pending::turn));

  private int turns;

  CallPlacer(
      Session session, boolean isSessionSoft, SoftPlacement softPlacement, Grading.Rule rule) {
    this.session = session;
    this.isSessionSoft = isSessionSoft;
    this.softPlacement = softPlacement;
    this.rule = rule;
    grappler = new GrapplerInlining(session);
    findings =
        new Findings(
            grading(Invocation.entry(session.model.main(), isSessionSoft), Purpose.REQUEST));
  }

  void placeFrom(Invocation entry, String path) {
    Body start = entry.body();
    Purpose purpose = start.isMain() ? Purpose.REQUEST : Purpose.UNUSED.and(usage().purpose(start));
    queue.add(new Pending(entry, path, 0, purpose, turns++));
    while (!queue.isEmpty()) {
      Pending next = queue.remove();
      if (paths.putIfAbsent(next.invocation, next.path) != null) {
        continue;
      }
      Session.requireShallow(session.model, next.depth);
      purposes.put(next.invocation, next.purpose);
      Body body = next.invocation.body();
      if (!reached.add(body)) {
        session.charge(body.nodes().size());
      }
      Findings view = findings.within(next.path).gradedBy(grading(next.invocation, next.purpose));
      PlacedGraph result = place(next.invocation, view);
      placed.put(next.invocation, result);
      followCalls(result, next);
    }
  }

  private Grading grading(Invocation invocation, Purpose call) {
    return new Grading(rule, session::usage, invocation, call);
  }

  List<Diagnostic> diagnostics() {
    return findings.finish();
  }

  Usage usage() {
    return session.usage();
  }

  /** Returns the most important purpose among the calls that share a placement. */
  Purpose purpose(Invocation invocation) {
    return Objects.requireNonNull(purposes.get(invocation));
  }

  /** Takes TensorFlow's steps in its order, so that the first error found is the one it gives. */
  private PlacedGraph place(Invocation invocation, Findings view) {
    WorkGraph graph = GraphImport.read(session, invocation.body(), view);
    Colocation colocation;
    if (invocation.mode() == Mode.PLACED) {
      InPlaceRewrites rewrites = new InPlaceRewrites(graph, session.kinds);
      rewrites.rewriteAccumulations();
      Lowering.run(session, graph, view);
      rewrites.rewriteConcatenations();
      DeepCalls deepCalls = DeepCalls.isolate(session, summaries, graph);
      invocation.pin(graph, session.devices);
      colocation = new Colocation(session, graph, invocation, view);
      colocation.checkVertices();
      colocation.tie(deepCalls, true);
    } else {
      colocation = new Colocation(session, graph, invocation, view);
      if (invocation.mode() == Mode.ONE_DEVICE) {
        colocation.checkVertices();
      }
    }
    Assignment assignment = new Assignment(graph, colocation.groups, session.devices, invocation);
    PlacedGraph result =
        new PlacedGraph(invocation, graph, session.devices, colocation.groups, assignment);
    if (invocation.mode() != Mode.COMPILED) {
      new RequestReport(result, view).write();
    }
    return result;
  }

  /** Returns whether a body has been placed, by itself or inlined in another. */
  boolean hasReached(Body body) {
    return reached.contains(body);
  }

  PlacedGraph graph(Invocation invocation) {
    return Objects.requireNonNull(placed.get(invocation));
  }

  /**
   * Returns each invocation with the first path of calls that leads to it, in order of placement.
   */
  Map<Invocation, String> paths() {
    return paths;
  }

  List<Site> sites(Scope scope, Node node) {
    return sites.getOrDefault(new Caller(scope, node), List.of());
  }

  private void followCalls(PlacedGraph caller, Pending from) {
    WorkGraph graph = caller.graph();
    graph.top.withInlined().forEach(scope -> reached.add(scope.body));
    for (Vertex vertex : graph.select(NodeKind::runsFunctions)) {
      Node node = Objects.requireNonNull(vertex.node);
      for (Callee call : Callee.of(node, session.model)) {
        follow(caller, vertex, node, call, from);
      }
    }
    for (WorkGraph.PendingCall kept : graph.keptCalls) {
      Callee call = new Callee(kept.call().role(), kept.call().function(), CallKind.PARTITIONED, 0);
      follow(caller, kept.vertex(), kept.caller(), call, from);
    }
  }

  private void follow(PlacedGraph caller, Vertex vertex, Node node, Callee call, Pending from) {
    Mode mode = modeOf(caller, node, call);
    int device = caller.assignment().device(vertex);
    boolean soft = mode != Mode.PLACED || isSoft(caller.invocation(), node, call);
    List<Integer> arguments =
        mode == Mode.PLACED ? argumentDevices(caller, vertex, call) : List.of();
    Invocation invocation = new Invocation(call.function(), mode, soft, device, arguments);
    sites
        .computeIfAbsent(new Caller(vertex.scope, node), unused -> new ArrayList<>())
        .add(new Site(call, invocation));
    vertex.scope.addCaller(node);
    if (call.kind() == CallKind.BY_NAME && isSoft(caller.invocation(), node, call)) {
      inlinedByName.add(invocation);
    }
    String path = from.path + vertex.scope.path + call.path(node);
    if (!paths.containsKey(invocation)) {
      Purpose own = isReplaced(invocation) ? Purpose.UNUSED : usage().purpose(node);
      queue.add(new Pending(invocation, path, from.depth + 1, from.purpose.and(own), turns++));
    }
  }

  private boolean isReplaced(Invocation callee) {
    return callee.mode() != Mode.COMPILED
        && callee.device() != Devices.NONE
        && "CPU".equals(session.devices.name(callee.device()).type())
        && grappler.isReplacedOnCpu(callee.body());
  }

  private static Mode modeOf(PlacedGraph caller, Node node, Callee call) {
    boolean mustCompile =
        call.function().attribute("_XlaMustCompile").map(AttrValue::getB).orElse(false);
    if (caller.invocation().mode() == Mode.COMPILED
        || mustCompile
        || LoweringPolicy.isCompiled(node)) {
      return Mode.COMPILED;
    }
    return switch (call.kind()) {
      case PARTITIONED, CALLBACK -> Mode.PLACED;
      case BY_NAME, IF, CASE, WHILE, FOR, NONE -> Mode.ONE_DEVICE;
    };
  }

  private boolean isSoft(Invocation caller, Node node, Callee call) {
    return switch (softPlacement) {
      case AS_CONFIGURED -> isConfiguredSoft(caller, node, call);
      case AS_RUN ->
          isSessionSoft || grappler.placesSoftly(caller.body(), isInlined(caller), node, call);
      case NEVER -> false;
    };
  }

  /** In a session without soft placement, only inlining makes a placed body soft. */
  private boolean isInlined(Invocation body) {
    return body.mode() == Mode.PLACED ? body.soft() : inlinedByName.contains(body);
  }

  /** A call with no configuration of its own takes that of its caller. */
  private static boolean isConfiguredSoft(Invocation caller, Node node, Callee call) {
    ByteString config =
        node.attribute("config_proto").map(AttrValue::getS).orElse(ByteString.EMPTY);
    if (call.kind() != CallKind.PARTITIONED || config.isEmpty()) {
      return caller.soft();
    }
    try {
      return ConfigProto.parseFrom(config).getAllowSoftPlacement();
    } catch (InvalidProtocolBufferException unreadable) {
      return false;
    }
  }

  private List<Integer> argumentDevices(PlacedGraph caller, Vertex vertex, Callee call) {
    List<@Nullable Tensor> inputs = caller.graph().inputsByPort(vertex);
    List<Integer> devices = new ArrayList<>();
    for (OpDef.ArgDef argument : call.function().definition().orElseThrow().getInputArgList()) {
      int port = call.firstInput() + devices.size();
      Tensor input = port >= 0 && port < inputs.size() ? inputs.get(port) : null;
      if (argument.getType() == DataType.DT_RESOURCE && input != null) {
        devices.add(deviceOfResource(caller, input));
      } else {
        devices.add(
            Invocation.boundary(
                session.devices, caller.assignment().device(vertex), argument.getType()));
      }
    }
    return devices;
  }

  /** A handle that is fed in, or that an unknown caller passes, may point to any device. */
  private static int deviceOfResource(PlacedGraph caller, Tensor handle) {
    Tensor at = handle;
    for (int steps = 0; steps < caller.graph().size() && forwards(at.vertex().kind); steps++) {
      List<@Nullable Tensor> inputs = caller.graph().inputsByPort(at.vertex());
      int port = at.vertex().kind.is("IdentityN") ? at.port() : 0;
      Tensor input = port < inputs.size() ? inputs.get(port) : null;
      if (input == null || input.vertex().kind.callKind() == CallKind.PARTITIONED) {
        break;
      }
      at = input;
    }
    Vertex creator = at.vertex();
    if (creator.kind.is("_Arg")) {
      // A function that runs on one device has its resources there.
      boolean isPinned = caller.invocation().mode() == Mode.PLACED;
      return isPinned ? creator.pinned : caller.invocation().device();
    }
    return creator.kind.is("Placeholder") && creator.request.isEmpty()
        ? Devices.NONE
        : caller.assignment().device(creator);
  }

  private static boolean forwards(NodeKind kind) {
    return kind.has(Category.IDENTITY) || kind.has(Category.CONTROL_FLOW) || kind.is("IdentityN");
  }
}
