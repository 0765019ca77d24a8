package dev.settle.placer.lowering;

import dev.settle.graph.InputException;
import dev.settle.placer.Cluster;
import dev.settle.placer.PlacerOptions;
import dev.settle.placer.kernels.Devices;
import dev.settle.placer.kernels.NodeKinds;
import dev.settle.placer.workgraph.Request;
import dev.settle.tensorflow.Body;
import dev.settle.tensorflow.Model;
import dev.settle.tensorflow.Problem;
import dev.settle.tensorflow.usage.Usage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What all the bodies of one model share while they are placed on one cluster. */
public final class Session {
  /** How deep calls may nest. */
  static final int DEEPEST_NESTING = 200;

  /** How many nodes the copies of function bodies may have in all. */
  static final long MOST_COPIED_NODES = 20_000_000;

  public final Model model;
  public final Devices devices;
  public final NodeKinds kinds;
  final LoweringPolicy lowering;
  final Request.Table requests = new Request.Table();

  private final Map<Body, List<Problem>> problems = new HashMap<>();
  private long copiedNodes;
  private @Nullable Usage usage;

  public Session(Model model, Cluster cluster, PlacerOptions options) {
    this.model = model;
    devices = new Devices(cluster, options.client());
    kinds = new NodeKinds(devices, options.customOpsOnCpu());
    lowering = new LoweringPolicy(model, options.inline());
    for (Problem problem : model.problems()) {
      // TensorFlow refuses such a library whether or not the function is called.
      boolean failsWholeModel = problem.kind() == Problem.Kind.DUPLICATE_FUNCTION;
      Body body = failsWholeModel ? model.main() : problem.body();
      problems.computeIfAbsent(body, unused -> new ArrayList<>()).add(problem);
    }
  }

  /** Returns what the model's nodes are run for. A graph without calls or findings never asks. */
  public Usage usage() {
    if (usage == null) {
      usage = Usage.of(model);
    }
    return usage;
  }

  List<Problem> problemsIn(Body body) {
    return problems.getOrDefault(body, List.of());
  }

  /** Counts nodes that are about to be copied against the limit. */
  public void charge(long nodes) {
    copiedNodes += nodes;
    requireFewCopies(model, copiedNodes);
  }

  public static void requireFewCopies(Model model, long nodes) {
    if (nodes > MOST_COPIED_NODES) {
      throw new InputException(
          model.path(), "its calls expand past the limit of " + MOST_COPIED_NODES + " nodes");
    }
  }

  public static void requireShallow(Model model, int depth) {
    if (depth > DEEPEST_NESTING) {
      throw new InputException(
          model.path(), "its functions nest past the limit of " + DEEPEST_NESTING + " levels");
    }
  }
}
