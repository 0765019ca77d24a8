package dev.settle.jit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.lattice.device.DeviceName;
import dev.settle.placer.kernels.XlaKernels;
import dev.settle.placer.kernels.XlaOpTraits;
import dev.settle.tensorflow.Body;
import dev.settle.tensorflow.Model;
import dev.settle.tensorflow.Node;
import dev.settle.tensorflow.registry.DataTypes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tensorflow.proto.AttrValue;
import org.tensorflow.proto.DataType;

/** Checks a reason against the model's own nodes and edges, and the finished groups. */
final class ReasonChecker {
  private static final Pattern INSIDE = Pattern.compile("function '([^']*)', whose node '([^']*)'");

  private final Model model;
  private final JitOptions options;
  private final ClusteredBody body;
  private final ClusteringPass pass;
  private final Map<Integer, List<Node>> groups = new HashMap<>();

  ReasonChecker(AutoClustering clustering) {
    model = clustering.placement().model();
    options = clustering.options();
    body = clustering.main();
    pass = body.graphClusters().pass();
    for (Node node : model.main().nodes()) {
      groups.computeIfAbsent(groupNumber(node), unused -> new ArrayList<>()).add(node);
    }
  }

  static List<Node> inputs(Node node) {
    return IntStream.range(0, node.op().operandCount())
        .mapToObj(node::source)
        .flatMap(Optional::stream)
        .toList();
  }

  static List<Node> consumers(Node node) {
    return node.consumers().stream().flatMap(use -> Node.find(use.user()).stream()).toList();
  }

  int groupNumber(Node node) {
    return pass.clusters().groupOf(pass.graph().vertex(node));
  }

  void check(Reason reason) {
    List<Node> witnesses = reason.witnesses().stream().map(this::node).toList();
    if (reason.text().contains(" stay apart: ")) {
      Node from = witnesses.get(0);
      Node to = witnesses.get(1);
      assertTrue(inputs(to).contains(from));
      assertTrue(body.cluster(from).isEmpty() || !body.cluster(from).equals(body.cluster(to)));
      checkRefusal(reason, from, to, witnesses.subList(2, witnesses.size()));
    } else {
      Node node = node(reason.node());
      assertEquals(Optional.empty(), body.cluster(node));
      assertTrue(holdsOf(node, reason, witnesses));
    }
  }

  private boolean holdsOf(Node node, Reason reason, List<Node> witnesses) {
    Node culprit = culprit(node, reason);
    String text = reason.text();
    String deviceType = device(node).type();
    return switch (reason.cause()) {
      case NO_KERNEL ->
          !XlaKernels.compiles(culprit, deviceType) && text.contains("op " + culprit.type());
      case DENIED -> XlaOpTraits.of(culprit.type()).denial().isPresent();
      case UNSUPPORTED_TYPE -> text.contains("has the type") || hasExcludedType(culprit, text);
      case OPTED_OUT ->
          Stream.of("_XlaCompile", "_scoped_allocator", "_forward_from")
              .anyMatch(name -> text.contains(name) && hasMark(culprit, name));
      case NOT_ENABLED -> !options.level().enables(deviceType);
      case MUST_BE_CONSTANT ->
          node.signature().definition().orElseThrow().getIsStateful()
              && witnesses.stream().allMatch(user -> reaches(node, user));
      case BOUNDARY ->
          node.type().matches("_Arg|_Retval") || inputs(node).get(0).type().endsWith("Switch");
      case TOO_SMALL -> isTooSmall(group(node), text);
      case UNUSED_FILL ->
          node.type().equals("Fill") && consumers(node).stream().noneMatch(group(node)::contains);
      case PASS_STOPPED -> body.clusters().isEmpty();
      default -> false;
    };
  }

  /** Follows the functions that a reason names, each of which the node before must run. */
  private Node culprit(Node node, Reason reason) {
    Node at = node;
    for (MatchResult step : INSIDE.matcher(reason.text()).results().toList()) {
      Body function = model.function(step.group(1)).orElseThrow();
      assertTrue(model.functionsOf(at).contains(function));
      at = function.node(step.group(2)).orElseThrow();
    }
    return at;
  }

  private boolean hasMark(Node node, String name) {
    return node.attribute(name)
        .or(() -> model.function(node.type()).flatMap(function -> function.attribute(name)))
        .filter(value -> !value.getB())
        .isPresent();
  }

  private static boolean hasExcludedType(Node node, String text) {
    if (text.contains("a reference")) {
      return DataTypes.isReference(node.op().operand(0).type());
    }
    return Stream.of(DataType.DT_VARIANT, DataType.DT_STRING, DataType.DT_RESOURCE)
        .anyMatch(type -> uses(node, type) && text.contains(" " + DataTypes.name(type) + ","));
  }

  private boolean isTooSmall(List<Node> group, String text) {
    long size = group.stream().filter(one -> !one.type().matches("(Ref)?Identity|Const")).count();
    return size < options.minSize() && text.contains("a group of " + size + " op");
  }

  private void checkRefusal(Reason reason, Node from, Node to, List<Node> shown) {
    List<Node> first = group(from);
    List<Node> second = group(to);
    assertNotEquals(groupNumber(from), groupNumber(to));
    switch (reason.cause()) {
      case CONDITIONS -> assertNotEquals(condition(from), condition(to));
      case DEVICES -> assertFalse(areCompatible(first, second));
      case DEVICE_WAIT -> {
        List<Node> awaited = group(shown.get(0));
        assertTrue(inputs(shown.get(1)).contains(shown.get(0)) && second.contains(shown.get(1)));
        assertFalse(areCompatible(awaited, first) && areCompatible(awaited, second));
      }
      case SCOPES -> {
        assertNotEquals(scope(first), scope(second));
        assertTrue(reason.text().contains("'" + scope(first) + "' and '" + scope(second) + "'"));
      }
      case TOO_LARGE -> {
        assertTrue(first.size() + second.size() > options.maxSize());
        assertTrue(reason.text().contains(first.size() + " and " + second.size() + " ops"));
      }
      case RESOURCE_ORDER -> {
        Node write = shown.get(0);
        Node read = shown.get(1);
        assertTrue(first.contains(write) && second.contains(read) && reaches(write, read));
        assertTrue(XlaOpTraits.of(write.type()).access().writes() || runsFunction(write));
        assertTrue(XlaOpTraits.of(read.type()).access().reads() || runsFunction(read));
      }
      case CYCLE -> checkPath(first, second, shown);
      default -> throw new AssertionError("not a cause for two neighbours");
    }
  }

  private void checkPath(List<Node> first, List<Node> second, List<Node> ends) {
    assertTrue(ends.size() >= 4);
    assertTrue(first.contains(ends.get(0)) && second.contains(ends.get(ends.size() - 1)));
    for (int i = 0; i < ends.size(); i += 2) {
      assertTrue(inputs(ends.get(i + 1)).contains(ends.get(i)));
    }
    for (int i = 1; i < ends.size() - 1; i += 2) {
      Node entered = ends.get(i);
      Node left = ends.get(i + 1);
      assertFalse(first.contains(entered) || second.contains(entered));
      boolean isLoop = entered.type().endsWith("Enter") && left.type().endsWith("Exit");
      assertTrue(isLoop || group(entered).contains(left));
    }
  }

  /** One GPU and one CPU may mix, if every user of a resource is on the GPU. */
  private boolean areCompatible(List<Node> first, List<Node> second) {
    List<Node> all = Stream.concat(first.stream(), second.stream()).toList();
    List<DeviceName> devices = all.stream().map(this::device).distinct().toList();
    if (devices.stream().map(DeviceName::type).distinct().count() < devices.size()) {
      return false;
    }
    return devices.size() == 1
        || all.stream()
            .noneMatch(one -> uses(one, DataType.DT_RESOURCE) && device(one).type().equals("CPU"));
  }

  private static boolean reaches(Node from, Node to) {
    Set<Node> seen = new HashSet<>();
    Deque<Node> pending = new ArrayDeque<>(List.of(from));
    while (!pending.isEmpty() && !seen.contains(to)) {
      consumers(pending.pop()).stream().filter(seen::add).forEach(pending::add);
    }
    return seen.contains(to);
  }

  private static boolean uses(Node node, DataType type) {
    return node.signature().inputTypes().contains(type)
        || node.signature().outputTypes().contains(type);
  }

  private boolean runsFunction(Node node) {
    return !model.functionsOf(node).isEmpty();
  }

  private String scope(List<Node> group) {
    String name = options.level() == JitOptions.Level.OFF ? "_XlaScope" : "_XlaInternalScope";
    AttrValue value = group.stream().flatMap(one -> one.attribute(name).stream()).findAny().get();
    return value.getS().toStringUtf8();
  }

  private int condition(Node node) {
    return pass.deadness().of(pass.graph().vertex(node)).id();
  }

  private List<Node> group(Node node) {
    return groupNumber(node) < 0 ? List.of(node) : groups.get(groupNumber(node));
  }

  private DeviceName device(Node node) {
    return body.placed().device(node).orElseThrow();
  }

  private Node node(String name) {
    return model.main().node(name).orElseThrow();
  }
}
