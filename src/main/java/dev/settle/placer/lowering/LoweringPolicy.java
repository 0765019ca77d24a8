package dev.settle.placer.lowering;

import dev.settle.placer.workgraph.Callee;
import dev.settle.tensorflow.Body;
import dev.settle.tensorflow.Model;
import dev.settle.tensorflow.Node;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.tensorflow.proto.AttrValue;

/**
 * Says which nodes TensorFlow replaces by the bodies of their functions before it places a graph,
 * and how large the result is. Functions that call each other twice double in size at each level,
 * so the size is worked out before anything is copied.
 */
public final class LoweringPolicy {
  private static final long HUGE = Long.MAX_VALUE / 4;

  /** About how many vertices lowering adds for each tensor that it passes to a function. */
  private static final int VERTICES_PER_TENSOR = 4;

  private final Model model;
  private final boolean inlinesAllCalls;
  private final Map<Body, Long> growths = new HashMap<>();
  private final Set<Body> open = new HashSet<>();
  private final Set<Node> recursive = new HashSet<>();

  LoweringPolicy(Model model, boolean inlinesAllCalls) {
    this.inlinesAllCalls = inlinesAllCalls;
    this.model = model;
  }

  /** Returns about how many vertices lowering adds to a body. Call this before lowering it. */
  long growth(Body body) {
    Long known = growths.get(body);
    if (known != null) {
      return known;
    }
    open.add(body);
    Session.requireShallow(model, open.size());
    long growth = 0;
    for (Node node : body.nodes()) {
      for (Callee call : lowered(node)) {
        if (open.contains(call.function())) {
          recursive.add(node);
        } else {
          long own =
              call.function().nodes().size() + (node.inputCount() + 1L) * VERTICES_PER_TENSOR;
          growth = Math.min(HUGE, growth + own + growth(call.function()));
        }
      }
    }
    open.remove(body);
    growths.put(body, growth);
    return growth;
  }

  /** Returns whether lowering a node would never end. */
  boolean isRecursive(Node node) {
    return recursive.contains(node);
  }

  /** Returns the functions that replace a node, or none if it stays. */
  List<Callee> lowered(Node node) {
    List<Callee> calls = Callee.of(node, model);
    if (calls.isEmpty() || isCompiled(node) || !Callee.areAllPresent(node, model)) {
      return List.of();
    }
    boolean isMarked =
        switch (calls.get(0).kind()) {
          case PARTITIONED, BY_NAME ->
              inlinesAllCalls || isSet(node, "_lower_as_multi_device_function");
          case IF, CASE, WHILE -> isSet(node, "_lower_using_switch_merge");
          case FOR, CALLBACK, NONE -> false;
        };
    return isMarked && calls.stream().allMatch(call -> fits(node, call)) ? calls : List.of();
  }

  /** A function that does not fit its node cannot be inlined. */
  private static boolean fits(Node node, Callee call) {

    int results = call.function().definition().orElseThrow().getOutputArgCount();
    return call.firstInput() == (call.kind().isBranch() ? 1 : 0)
        && results == (call.role().equals("cond") ? 1 : node.outputCount());
  }

  /** Returns whether a node is marked for XLA, which takes functions whole. */
  public static boolean isCompiled(Node node) {
    return isSet(node, "_XlaMustCompile")
        || isSet(node, "_tpu_replicate")
        || isSet(node, "_xla_compile_id");
  }

  private static boolean isSet(Node node, String attribute) {
    Optional<AttrValue> value = node.attribute(attribute);
    return value.isPresent() && (value.get().getB() || !value.get().getS().isEmpty());
  }
}
