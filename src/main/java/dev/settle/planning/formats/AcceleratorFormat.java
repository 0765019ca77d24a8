package dev.settle.planning.formats;

import dev.settle.planning.Device;
import dev.settle.planning.Link;
import dev.settle.planning.Objective;
import dev.settle.planning.ProblemBuilder;
import dev.settle.planning.Task;
import dev.settle.planning.Tensor;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The format of dnn-partitioning: identical accelerators with a memory cap, and CPUs with none. */
final class AcceleratorFormat {
  /** An edge's cost is already a time, so it counts as that many bytes over this link. */
  private static final Link TO_HOST = new Link(0, 1);

  private static final Link THROUGH_HOST = new Link(0, 0.5);

  private AcceleratorFormat() {}

  static void read(Json root, Objective objective, ProblemBuilder builder) {
    List<Json> nodes = root.get("nodes").list();
    Names names = new Names("node");
    Map<String, Integer> colours = new HashMap<>();
    double[] onCpu = new double[nodes.size()];
    double[] onAccelerator = new double[nodes.size()];
    BitSet cpuOnly = new BitSet();
    for (Json node : nodes) {
      boolean backward = node.find("isBackwardNode").map(Json::flag).orElse(false);
      int colour =
          node.find("colorClass")
              .map(label -> colours.computeIfAbsent(label.text(), unused -> colours.size()))
              .orElse(ProblemBuilder.ALONE);
      int task =
          builder.task(
              new Task(names.declare(node.get("id")), node.get("size").cost(), backward), colour);
      onCpu[task] = node.get("cpuLatency").cost();
      onAccelerator[task] = node.get("fpgaLatency").cost();
      cpuOnly.set(task, !node.find("supportedOnFpga").map(Json::flag).orElse(true));
    }
    readEdges(root.get("edges").list(), names, builder);

    // Under latency, CPU tasks never wait for a core, so one CPU stands for any number.
    int cpus = objective == Objective.LATENCY ? 1 : deviceCount(root.get("maxCPUs"));
    double cap = root.get("maxSizePerFPGA").cost();
    builder.devices(
        IntStream.range(0, cpus).mapToObj(i -> Device.cpu("cpu:" + i)).toList(),
        onCpu,
        new BitSet());
    builder.devices(
        IntStream.range(0, deviceCount(root.get("maxFPGAs")))
            .mapToObj(i -> new Device("accelerator:" + i, true, cap, TO_HOST))
            .toList(),
        onAccelerator,
        cpuOnly);
    builder.network((from, to) -> link(from >= cpus, to >= cpus));
  }

  private static void readEdges(List<Json> edges, Names names, ProblemBuilder builder) {
    Map<Integer, Tensor> outputs = new HashMap<>();
    for (Json edge : edges) {
      double cost = edge.get("cost").cost();
      Tensor output =
          outputs.computeIfAbsent(
              names.find(edge.get("sourceId")), source -> builder.tensor(source, cost, 0));
      if (output.bytes() != cost) {
        throw edge.get("cost")
            .error(
                "is %s, but an earlier edge from node %s costs %s; all edges from a node must agree"
                    .formatted(cost, edge.get("sourceId").text(), output.bytes()));
      }
      builder.edge(output, names.find(edge.get("destId")));
    }
  }

  static int deviceCount(Json count) {
    if (count.count() > ProblemBuilder.MOST_DEVICES) {
      throw count.error("is past the limit of " + ProblemBuilder.MOST_DEVICES + " devices");
    }
    return (int) count.count();
  }

  private static Link link(boolean fromAccelerator, boolean toAccelerator) {
    if (fromAccelerator != toAccelerator) {
      return TO_HOST;
    }
    return fromAccelerator ? THROUGH_HOST : Link.FREE;
  }
}
