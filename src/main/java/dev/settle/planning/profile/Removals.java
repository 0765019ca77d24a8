package dev.settle.planning.profile;

import dev.settle.planning.profile.ModelOps.Input;
import dev.settle.tensorflow.CallKind;
import dev.settle.tensorflow.Node;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.tensorflow.proto.AttrValue;

/**
 * Finds the ops that a profile lacks because TensorFlow spent no time on them. Any other op that it
 * lacks keeps the cost of its shapes.
 */
final class Removals {
  /** Ops that Grappler folds when the shape of their input is known. */
  private static final Set<String> OF_SHAPE = Set.of("Shape", "ShapeN", "Size", "Rank");

  /** What makes two ops compute the same. Each input is the first op with its value. */
  private record Expression(
      String type, Map<String, Optional<AttrValue>> attributes, List<Input> inputs) {}

  private final ModelOps model;
  private final int[] order;

  /** The ops that depend on constants alone, which Grappler computes before the step. */
  final BitSet constants = new BitSet();

  Removals(ModelOps model) {
    this.model = model;
    order = model.inputsFirst();
    for (int op : order) {
      List<Input> inputs = model.op(op).inputs();
      boolean ofConstants = inputs.stream().allMatch(input -> constants.get(input.op()));
      constants.set(op, isPure(op) && (ofConstants || OF_SHAPE.contains(model.type(op))));
    }
  }

  /** Gives no time to each such op. */
  void explain(KernelTimes charges) {
    constants.stream().forEach(op -> charges.add(op, Measure.NO_TIME));
    explainSimplified(charges);
    explainDead(charges);
    explainDuplicates(charges);
  }

  private boolean isPure(int op) {
    boolean hasValue = !model.op(op).inputs().isEmpty() || model.type(op).equals("Const");
    return hasValue
        && !model.op(op).isOpaque()
        && !model.type(op).startsWith("Placeholder")
        && !model.type(op).endsWith("Merge")
        && model
            .op(op)
            .node()
            .signature()
            .definition()
            .filter(own -> !own.getIsStateful())
            .isPresent()
        && CallKind.of(model.op(op).node()) == CallKind.NONE;
  }

  /**
   * An op that ran had its inputs. So a light op that leads to it was simplified away, or takes so
   * few microseconds that {@code tf.profiler} leaves it out.
   */
  private void explainSimplified(KernelTimes charges) {
    BitSet needed = (BitSet) charges.ran.clone();
    for (int i = order.length - 1; i >= 0; i--) {
      int op = order[i];
      if (needed.get(op)) {
        model.op(op).inputs().forEach(input -> needed.set(input.op()));
        if (!Fusions.isHeavy(model, op)) {
          charges.add(op, Measure.NO_TIME);
        }
      }
    }
  }

  /** A {@code Switch} skips all that follows one of its outputs, up to a {@code Merge}. */
  private void explainDead(KernelTimes charges) {
    BitSet dead = new BitSet();
    for (int op : order) {
      boolean follows =
          model.op(op).inputs().stream()
              .anyMatch(input -> dead.get(input.op()) || isPassedSwitch(input.op(), charges));
      if (follows && !charges.ran.get(op) && !model.type(op).endsWith("Merge")) {
        dead.set(op);
        charges.add(op, Measure.NO_TIME);
      }
    }
  }

  private boolean isPassedSwitch(int op, KernelTimes charges) {
    List<Input> inputs = model.op(op).inputs();
    return model.type(op).endsWith("Switch")
        && inputs.stream().noneMatch(input -> model.type(input.op()).equals("LoopCond"))
        && inputs.stream().allMatch(input -> charges.measures[input.op()] != null);
  }

  /** Of equal ops on one device, Grappler keeps any one. This is value numbering. */
  private void explainDuplicates(KernelTimes charges) {
    int[] first = new int[model.size()];
    Map<Expression, Integer> seen = new HashMap<>();
    Map<Integer, Input> passed = new HashMap<>();
    for (int op : order) {
      List<Input> inputs = new ArrayList<>();
      for (Input input : model.op(op).inputs()) {
        inputs.add(passed.getOrDefault(input.op(), new Input(first[input.op()], input.port())));
      }
      // Each call puts an identity on its results.
      if (model.type(op).equals("Identity") && inputs.size() == 1) {
        passed.put(op, inputs.get(0));
      }
      first[op] = isPure(op) ? seen.computeIfAbsent(expression(op, inputs), unused -> op) : op;
    }
    Map<Integer, Integer> kept = new HashMap<>();
    charges.ran.stream().forEach(op -> kept.putIfAbsent(first[op], op));
    for (int op = 0; op < first.length; op++) {
      Integer twin = kept.get(first[op]);
      if (twin != null && charges.measures[op] == null && model.op(op).weight() > 0) {
        charges.add(op, Measure.NO_TIME);
        charges.groups.add(IntLists.immutable.of(twin, op));
      }
    }
  }

  private Expression expression(int op, List<Input> inputs) {
    Node node = model.op(op).node();
    Map<String, Optional<AttrValue>> attributes = new TreeMap<>();
    node.attributeNames().stream()
        .filter(name -> !name.startsWith("_"))
        .forEach(name -> attributes.put(name, node.attribute(name)));
    return new Expression(node.type(), attributes, inputs);
  }
}
