package dev.settle.planning.programs;

import dev.settle.graph.Op;
import dev.settle.graph.cost.OpCost;
import dev.settle.graph.sharding.ShardingRole;
import dev.settle.graph.sharding.ShardingRules;
import dev.settle.placer.Cluster;
import dev.settle.planning.models.Hardware;
import dev.settle.sharding.source.Source;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A piece of an inlined program that runs on one device, or in parts that each do. */
final class Node {
  /** What a node stands for. */
  enum Kind {
    /** An argument of the program or a stored constant, which takes memory throughout. */
    PARAMETER,
    /** A value that a loop carries from trip to trip. */
    STATE,
    /** One op. */
    OP,
    /** A whole conditional, or a whole loop over layers. */
    COMPOUND
  }

  /** The cost of an op, on each of {@code copies} shards, and how often it runs in a step. */
  record Work(OpCost cost, double copies, double runs) {
    double operations() {
      return cost.operations() * copies * runs;
    }

    double milliseconds(Cluster.Device device) {
      return cost.equals(OpCost.FREE)
          ? 0
          : runs * Hardware.milliseconds(cost.operations() * copies, cost.bytes() * copies, device);
    }
  }

  final Kind kind;
  final String name;
  final Source source;

  /** How often its outputs are made in a step. */
  final double runs;

  final List<Work> work = new ArrayList<>(1);

  /** What it reads. An op has one entry for each operand, which is null for a constant. */
  final List<@Nullable Buffer> operands = new ArrayList<>(2);

  final List<Buffer> outputs = new ArrayList<>(1);

  /** The sources of the ops in a compound node. */
  final Set<Source> inner = new LinkedHashSet<>(0);

  /** The inputs of a loop over layers that only its first trip reads. */
  final Set<Buffer> initial = new HashSet<>(0);

  @Nullable Op op;

  /** The node that makes a state's value for the next trip. */
  @Nullable Node successor;

  /** The number of tasks that it is divided into: one for each layer, if it works on a stack. */
  int parts = 1;

  boolean isBackward;

  /** Whether it is a part of the update that needs no gradient, as the decay of a moment is. */
  boolean isEarlyUpdate;

  /** The number of its first task. */
  int firstTask;

  Node(Kind kind, String name, Source source, double runs) {
    this.kind = kind;
    this.name = name;
    this.source = source;
    this.runs = runs;
  }

  /** Returns the buffers that it reads. */
  List<Buffer> inputs() {
    List<Buffer> inputs = new ArrayList<>(operands.size());
    for (Buffer operand : operands) {
      if (operand != null) {
        inputs.add(operand);
      }
    }
    return inputs;
  }

  ShardingRole role() {
    return op == null ? ShardingRole.OTHER : ShardingRules.role(op);
  }

  double operations() {
    return work.stream().mapToDouble(Work::operations).sum();
  }

  /** Returns whether each part is a trip of a loop, which hands its state to the next. */
  boolean isLayerLoop() {
    return kind == Kind.COMPOUND && parts > 1;
  }
}
