package dev.settle.placer.lowering;

import dev.settle.placer.workgraph.Callee;
import dev.settle.tensorflow.Body;
import dev.settle.tensorflow.CallKind;
import dev.settle.tensorflow.Node;
import dev.settle.tensorflow.usage.Demand;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.tensorflow.proto.AttrValue;

/**
 * Says which calls Grappler inlines before a step runs. It places what it inlines with soft
 * placement on, whatever the session says. A call that stays is placed with the session's setting,
 * whatever its own {@code config_proto} says.
 */
public final class GrapplerInlining {
  /** Grappler leaves a smaller graph as it is. */
  private static final int FEWEST_NODES = 4;

  private static final String INTERFACE = "api_implements";
  private static final String PREFERRED_DEVICE = "api_preferred_device";

  /** The stateful ops that Grappler does not count as side effects. */
  private static final Set<String> WITHOUT_SIDE_EFFECTS =
      Set.of(
          "CollectiveAssignGroupsV2",
          "CollectiveBcastRecv",
          "CollectiveBcastRecvV2",
          "CollectiveBcastSend",
          "CollectiveBcastSendV2",
          "CollectiveGather",
          "CollectiveInitializeCommunicator",
          "CollectiveReduce",
          "CudnnRNN",
          "CudnnRNNBackprop",
          "CudnnRNNBackpropV2",
          "CudnnRNNBackpropV3",
          "CudnnRNNV2",
          "CudnnRNNV3",
          "Multinomial",
          "NcclAllReduce",
          "ParameterizedTruncatedNormal",
          "RandomGamma",
          "RandomGammaGrad",
          "RandomPoisson",
          "RandomPoissonV2",
          "RandomShuffle",
          "RandomStandardNormal",
          "RandomUniform",
          "RandomUniformInt",
          "ReadVariableOp",
          "Recv",
          "RestoreV2",
          "SaveV2",
          "Send",
          "TruncatedNormal");

  private enum SideEffects {
    NONE,
    /** Each leads to an output that the caller waits for. */
    AWAITED,
    /** Inlining could lose one. */
    LOOSE
  }

  private final Session session;
  private final Map<Body, SideEffects> effects = new HashMap<>();

  public GrapplerInlining(Session session) {
    this.session = session;
  }

  /**
   * Returns whether Grappler inlines a call and then places its body.
   *
   * @param graph the body that is placed with the node, which lowering may have brought there
   * @param isGraphInlined whether that body is itself inlined
   */
  public boolean placesSoftly(Body graph, boolean isGraphInlined, Node node, Callee call) {
    return (isGraphInlined || isOptimizedWithDevices(graph)) && canInline(graph, node, call);
  }

  /**
   * Returns whether Grappler calls the CPU's variant of a function instead, for a call on a CPU.
   */
  public boolean isReplacedOnCpu(Body function) {
    return text(function, PREFERRED_DEVICE).equals("GPU")
        && session.model.functions().stream()
            .filter(other -> text(other, PREFERRED_DEVICE).equals("CPU"))
            .anyMatch(other -> text(other, INTERFACE).equals(text(function, INTERFACE)));
  }

  /** Other functions are optimized in the library, so their calls are inlined before placement. */
  private static boolean isOptimizedWithDevices(Body graph) {
    return graph.isMain()
        ? graph.nodes().size() >= FEWEST_NODES
        : isTrue(graph, "_tf_data_function");
  }

  private boolean canInline(Body graph, Node node, Callee call) {
    Body function = call.function();
    if ((call.kind() != CallKind.PARTITIONED && call.kind() != CallKind.BY_NAME)
        || isTrue(function, "_noinline")
        || function.attribute(INTERFACE).isPresent()
        || session.usage().isFed(node)) {
      return false;
    }
    return switch (effects.computeIfAbsent(function, GrapplerInlining::sideEffects)) {
      case NONE -> true;
      case AWAITED ->
          session.usage().hasControlSuccessor(node) && isBodyAwaited(graph, node.body());
      case LOOSE -> false;
    };
  }

  /** The control outputs of a lowered branch or loop are pruned unless something waits for it. */
  private boolean isBodyAwaited(Body graph, Body body) {
    return !graph.isMain()
        || body.isMain()
        || graph.nodes().stream()
            .filter(lowered -> session.model.functionsOf(lowered).contains(body))
            .allMatch(session.usage()::hasControlSuccessor);
  }

  private static SideEffects sideEffects(Body function) {
    List<Node> effectful =
        function.nodes().stream()
            .filter(node -> Demand.isStateful(node) && !WITHOUT_SIDE_EFFECTS.contains(node.type()))
            .toList();
    if (effectful.isEmpty()) {
      return SideEffects.NONE;
    }
    BitSet awaited = new BitSet();
    Deque<Node> waiting = new ArrayDeque<>();
    function.nodes().stream().filter(Demand::isControlOutput).forEach(waiting::add);
    while (!waiting.isEmpty()) {
      Node node = waiting.remove();
      if (!awaited.get(node.index())) {
        awaited.set(node.index());
        for (int operand = 0; operand < node.op().operandCount(); operand++) {
          node.source(operand).ifPresent(waiting::add);
        }
      }
    }
    return effectful.stream().allMatch(node -> awaited.get(node.index()))
        ? SideEffects.AWAITED
        : SideEffects.LOOSE;
  }

  private static boolean isTrue(Body function, String attribute) {
    return function.attribute(attribute).map(AttrValue::getB).orElse(false);
  }

  private static String text(Body function, String attribute) {
    return function.attribute(attribute).map(value -> value.getS().toStringUtf8()).orElse("");
  }
}
