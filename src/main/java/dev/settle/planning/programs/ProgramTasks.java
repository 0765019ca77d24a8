package dev.settle.planning.programs;

import dev.settle.placer.Cluster;
import dev.settle.planning.Objective;
import dev.settle.planning.ProblemBuilder;
import dev.settle.planning.Task;
import dev.settle.planning.Tensor;
import dev.settle.planning.models.Hardware;
import java.util.List;

/**
 * Gives a problem a task for each part of each node. Under makespan an output takes memory from its
 * first use to its last. A pipeline keeps, for good, what the backward pass reads of the forward
 * pass and what the program returns. XLA fuses most other tensors away or soon frees them.
 */
final class ProgramTasks {
  private final ProblemBuilder builder;
  private final Objective objective;
  private final double bytesOfDelay;

  ProgramTasks(ProblemBuilder builder, Objective objective, Cluster cluster) {
    this.builder = builder;
    this.objective = objective;
    bytesOfDelay = Hardware.bytesOfDelay(cluster);
  }

  void add(List<Node> nodes, Colocation colocation) {
    for (Node node : nodes) {
      for (int part = 0; part < node.parts; part++) {
        String name = node.parts == 1 ? node.name : node.name + "[" + part + "]";
        builder.task(
            new Task(name, size(node, part), node.isBackward),
            colocation.group(node.firstTask + part));
      }
    }
    for (Node node : nodes) {
      if (node.isLayerLoop()) {
        chainTrips(node);
      }
      node.outputs.forEach(this::send);
    }
  }

  private double size(Node node, int part) {
    double size = 0;
    for (Buffer output : node.outputs) {
      if (isHeld(output) && makes(node, part, output)) {
        size += bytesOfPart(output);
      }
    }
    return size;
  }

  private boolean isHeld(Buffer buffer) {
    Node producer = buffer.producer;
    if (producer.kind == Node.Kind.PARAMETER || buffer.isReturned) {
      return true;
    }
    return objective != Objective.MAKESPAN
        && !producer.isBackward
        && !producer.isEarlyUpdate
        && buffer.readers.stream().anyMatch(reader -> reader.isBackward);
  }

  /** Only a loop's last trip gives its final state. */
  private static boolean makes(Node node, int part, Buffer output) {
    return !node.isLayerLoop() || output.isStacked || part == layerOfTrip(node, node.parts - 1);
  }

  /** The backward pass takes the layers in reverse. */
  private static int layerOfTrip(Node loop, int trip) {
    return loop.isBackward ? loop.parts - 1 - trip : trip;
  }

  private static double bytesOfPart(Buffer buffer) {
    return buffer.isStacked ? buffer.bytes / buffer.producer.parts : buffer.bytes;
  }

  private void chainTrips(Node loop) {
    double state =
        loop.outputs.stream().filter(out -> !out.isStacked).mapToDouble(out -> out.bytes).sum();
    for (int trip = 1; trip < loop.parts; trip++) {
      builder.edge(
          tensor(loop.firstTask + layerOfTrip(loop, trip - 1), state, loop.runs, false),
          loop.firstTask + layerOfTrip(loop, trip));
    }
  }

  private void send(Buffer buffer) {
    Node producer = buffer.producer;
    // Clipping by the gradients' norm makes every update wait for every stage. That is one number
    // a step, and no part of the flow along a pipeline.
    boolean isPipeline = objective == Objective.MAX_LOAD || objective == Objective.MAX_LOAD_ORDERED;
    if (isPipeline && producer.isBackward && buffer.isScalar()) {
      return;
    }
    for (int part = 0; part < producer.parts; part++) {
      if (makes(producer, part, buffer)) {
        Tensor tensor =
            tensor(producer.firstTask + part, bytesOfPart(buffer), producer.runs, isHeld(buffer));
        for (Node reader : buffer.readers) {
          deliver(tensor, buffer, part, reader);
        }
      }
    }
  }

  private void deliver(Tensor tensor, Buffer buffer, int part, Node reader) {
    if (buffer.isStacked && reader.parts == buffer.producer.parts) {
      builder.edge(tensor, reader.firstTask + part);
    } else if (reader.initial.contains(buffer)) {
      builder.edge(tensor, reader.firstTask + layerOfTrip(reader, 0));
    } else {
      for (int target = 0; target < reader.parts; target++) {
        builder.edge(tensor, reader.firstTask + target);
      }
    }
  }

  /** A link's delay is charged once for an edge, so that of each later run is added as bytes. */
  private Tensor tensor(int task, double bytes, double runs, boolean isHeld) {
    double sent = bytes * runs + bytesOfDelay * Math.max(0, runs - 1);
    return builder.tensor(task, sent, objective == Objective.MAKESPAN && !isHeld ? bytes : 0);
  }
}
