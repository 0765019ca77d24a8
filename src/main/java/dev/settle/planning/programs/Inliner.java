package dev.settle.planning.programs;

import dev.settle.graph.Func;
import dev.settle.graph.InputException;
import dev.settle.graph.Location;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Region;
import dev.settle.graph.Trait;
import dev.settle.graph.Type;
import dev.settle.graph.Value;
import dev.settle.graph.cost.DialectCosts;
import dev.settle.graph.cost.OpCost;
import dev.settle.graph.flow.Flow;
import dev.settle.graph.flow.FlowGraph;
import dev.settle.graph.sharding.Annotations;
import dev.settle.graph.sharding.ShardingRole;
import dev.settle.graph.sharding.ShardingRules;
import dev.settle.lattice.sharding.Axis;
import dev.settle.lattice.sharding.Mesh;
import dev.settle.sharding.cost.LoopTrips;
import dev.settle.sharding.source.Source;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns a function into a list of nodes in running order, with a copy of the callee for each call.
 * Constant expressions get no node, since each device can make its own, and so they tie nothing
 * together. Reshapes, broadcasts and sharding constraints get none either, as XLA fuses them.
 */
final class Inliner {
  /** Calls and regions nest this deep at most, which also ends a recursion. */
  private static final int DEEPEST = 200;

  static final int MOST_OPS = 2_000_000;

  /** A smaller constant is not worth a place of its own. */
  private static final double LEAST_STORED_BYTES = 4096;

  final List<Node> nodes = new ArrayList<>();
  final Guesses guesses = new Guesses();
  final LoopTrips loopTrips;

  /** The buffers that the function returns, with null for a constant. */
  final List<@Nullable Buffer> results;

  private final String file;
  private final OpGraph graph;
  private final FlowGraph flow;
  private final Map<String, Integer> timesNamed = new HashMap<>();
  private final IdentityHashMap<Location, Source> sources = new IdentityHashMap<>();
  private int visited;

  Inliner(Func entry, String file) {
    this.file = file;
    graph = entry.op().graph();
    flow = FlowGraph.of(graph);
    loopTrips = new LoopTrips(graph);
    Frame frame = Frame.of(entry);
    for (Value argument : entry.arguments()) {
      requireStatic(argument);
      Node node = add(Node.Kind.PARAMETER, frame.prefix() + argument, Source.of(argument), frame);
      frame.bind(argument, new Buffer(node, argument.type(), 1));
    }
    results = run(entry.op().region(0), frame);
  }

  /** Inlines a region whose arguments are bound, and returns what it gives back. */
  List<@Nullable Buffer> run(Region region, Frame frame) {
    if (frame.depth() > DEEPEST) {
      throw new InputException(
          file, "is recursive, or its calls nest past the limit of " + DEEPEST + " for a plan");
    }
    if (region.blocks().size() != 1) {
      throw new InputException(
          region.owner().location(), "cannot plan a body that is not a single block");
    }
    for (Op op : region.entry()) {
      if (++visited > MOST_OPS) {
        throw new InputException(
            file, "has more than the limit of " + MOST_OPS + " ops once its calls are inlined");
      }
      if (op.has(Trait.TERMINATOR)) {
        return frame.get(op.operands());
      }
      op.results().forEach(this::requireStatic);
      inline(op, frame);
    }
    return List.of();
  }

  private void inline(Op op, Frame frame) {
    ShardingRole role = ShardingRules.role(op);
    Optional<Flow.Declared> declared = flow.declaredBy(op);
    List<Func> callees = declared.map(Flow.Declared::callees).orElse(List.of());
    if (callees.size() == 1 && op.regions().isEmpty()) {
      call(op, callees.get(0), frame);
    } else if (role == ShardingRole.MANUAL_COMPUTATION || role == ShardingRole.NAMED_COMPUTATION) {
      frame.bind(op.regionArguments(), frame.get(op.operands()));
      Frame body = frame.region(name(op, frame), source(op, frame), 1, shards(op));
      frame.bind(op.results(), run(op.region(0), body));
    } else if (role.hasShardedRegions() && !op.regions().isEmpty()) {
      if (declared.filter(Inliner::jumpsBack).isPresent()) {
        new LoopInliner(this, op, frame).inline();
      } else {
        branch(op, frame);
      }
    } else if (handsOn(role)) {
      frame.bind(op.results(), frame.get(op.operands()));
    } else if (role == ShardingRole.CONSTANT) {
      constant(op, frame);
    } else {
      compute(op, role, frame);
    }
  }

  private static boolean handsOn(ShardingRole role) {
    return switch (role) {
      case RESHAPE, BROADCAST, CONSTRAINT, RESHARD, BARRIER, GROUP, DATA_FLOW -> true;
      default -> false;
    };
  }

  /** Only a loop enters one of its regions from another. */
  private static boolean jumpsBack(Flow.Declared flow) {
    return flow.jumps().stream()
        .anyMatch(jump -> jump.block().isPresent() && !jump.source().equals(flow.op()));
  }

  private void call(Op op, Func callee, Frame frame) {
    Frame inner = frame.callee(name(op, frame) + ":" + callee.name(), source(op, frame));
    inner.bind(callee.arguments(), frame.get(op.operands()));
    frame.bind(op.results(), run(callee.op().region(0), inner));
  }

  private double shards(Op op) {
    Annotations annotations = Annotations.of(graph);
    Mesh mesh =
        Stream.concat(
                IntStream.range(0, op.resultCount()).mapToObj(i -> annotations.result(op, i)),
                IntStream.range(0, op.operandCount()).mapToObj(i -> annotations.operand(op, i)))
            .flatMap(Optional::stream)
            .map(sharding -> sharding.mesh())
            .filter(found -> !found.isEmpty())
            .findFirst()
            .orElse(Mesh.EMPTY);
    return annotations.manualAxes(op).stream()
        .flatMap(axis -> mesh.axis(axis).stream())
        .mapToDouble(Axis::size)
        .reduce(1, (a, b) -> a * b);
  }

  private void branch(Op op, Frame frame) {
    guesses.hasBranches = true;
    int start = nodes.size();
    List<@Nullable Buffer> read = frame.get(op.operands());
    List<Node.Work> dearest = List.of();
    for (Region region : op.regions()) {
      int first = nodes.size();
      read.addAll(run(region, frame.region(name(op, frame), source(op, frame), 1, 1)));
      List<Node.Work> work = workSince(first);
      dearest = weight(work) > weight(dearest) ? work : dearest;
    }
    Node node = collapse(start, op, frame, read, dearest);
    op.results().forEach(r -> frame.bind(r, new Buffer(node, r.type(), frame.copies())));
  }

  private static double weight(List<Node.Work> work) {
    return work.stream()
        .mapToDouble(one -> one.operations() + one.cost().bytes() * one.runs() * one.copies())
        .sum();
  }

  List<Node.Work> workSince(int start) {
    return since(start).stream().flatMap(node -> node.work.stream()).toList();
  }

  List<Node> since(int start) {
    return nodes.subList(start, nodes.size());
  }

  /** Replaces the nodes from {@code start} on by one, which reads what they read from outside. */
  Node collapse(
      int start, Op op, Frame frame, List<@Nullable Buffer> alsoRead, List<Node.Work> work) {
    Set<Node> members = new LinkedHashSet<>(since(start));
    since(start).clear();
    // Constants that are stored inside still take memory.
    members.stream().filter(member -> member.kind == Node.Kind.PARAMETER).forEach(nodes::add);
    members.removeIf(member -> member.kind == Node.Kind.PARAMETER);
    Node node = add(Node.Kind.COMPOUND, name(op, frame), source(op, frame), frame);
    node.work.addAll(work);
    Set<@Nullable Buffer> read = new LinkedHashSet<>(alsoRead);
    for (Node member : members) {
      read.addAll(member.operands);
      node.inner.add(member.source);
      node.inner.addAll(member.inner);
    }
    read.removeIf(buffer -> buffer == null || members.contains(buffer.producer));
    node.operands.addAll(read);
    return node;
  }

  private void constant(Op op, Frame frame) {
    Value value = op.result(0);
    if (OpCost.bytes(value.type()) >= LEAST_STORED_BYTES
        && op.kind().dialect(DialectCosts.class).filter(d -> d.storesElements(op)).isPresent()) {
      Source source = new Source(source(op, frame).position(), Optional.empty());
      Node node = add(Node.Kind.PARAMETER, name(op, frame), source, frame);
      frame.bind(value, new Buffer(node, value.type(), 1));
    }
  }

  private void compute(Op op, ShardingRole role, Frame frame) {
    List<@Nullable Buffer> operands = frame.get(op.operands());
    boolean isCheap = role.keepsConstants() || role == ShardingRole.TRANSPOSE;
    if (isCheap && operands.stream().allMatch(Objects::isNull)) {
      return;
    }
    Node node = add(Node.Kind.OP, name(op, frame), source(op, frame), frame);
    node.op = op;
    node.operands.addAll(operands);
    node.work.add(new Node.Work(cost(op), frame.copies(), frame.runs()));
    op.results().forEach(r -> frame.bind(r, new Buffer(node, r.type(), frame.copies())));
  }

  private OpCost cost(Op op) {
    try {
      return OpCost.find(op).orElseGet(() -> guess(op));
    } catch (IllegalArgumentException misfit) {
      throw new InputException(
          op.location(), "cannot cost " + op.name() + ": " + misfit.getMessage(), misfit);
    }
  }

  private OpCost guess(Op op) {
    guesses.opaque.add(
        ShardingRules.customCallTarget(op).map(name -> "@" + name).orElse(op.name()));
    return OpCost.of(op, op.results().stream().mapToDouble(r -> OpCost.elements(r.type())).sum());
  }

  /** Adds a node. Sibling regions reuse names, so a name's second use is {@code %3~2}. */
  Node add(Node.Kind kind, String name, Source source, Frame frame) {
    int times = timesNamed.merge(name, 1, Integer::sum);
    double runs = kind == Node.Kind.PARAMETER ? 1 : frame.runs();
    Node node = new Node(kind, times == 1 ? name : name + "~" + times, source, runs);
    node.isBackward = kind != Node.Kind.PARAMETER && frame.marksBackward(source);
    nodes.add(node);
    return node;
  }

  static String name(Op op, Frame frame) {
    String own = op.resultCount() == 0 ? op.name() : op.result(0).toString();
    return frame.prefix() + (own.endsWith("#0") ? own.substring(0, own.length() - 2) : own);
  }

  Source source(Op op, Frame frame) {
    return sources.computeIfAbsent(op.location(), Source::of).orAt(frame.caller());
  }

  private void requireStatic(Value value) {
    if (value.type() instanceof Type.Tensor tensor
        && (tensor.shape() == null || tensor.shape().contains(Type.Tensor.DYNAMIC))) {
      throw new InputException(
          file,
          "%s has the dynamic shape %s, and costs need sizes; lower the program for concrete shapes"
              .formatted(value, tensor));
    }
  }
}
