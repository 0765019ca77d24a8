package dev.settle.sharding.order;

import dev.settle.lattice.Subset;
import dev.settle.sharding.program.OpInstance;
import dev.settle.sharding.program.Program;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;

/**
 * A program as nodes that ops with rules connect. A node is a value, and the first member of a
 * sharding group stands for all.
 */
final class RuleGraph {
  private final int[] nodes;
  private final List<List<OpInstance>> ops = new ArrayList<>();
  private final BitSet definedFirst = new BitSet();
  private final Map<Subset<Integer>, Boolean> closed = new HashMap<>();
  private final LiftedStep steps;

  RuleGraph(Program program) {
    this.nodes = new int[program.valueCount()];
    for (int value = 0; value < nodes.length; value++) {
      boolean isGrouped = program.group(value).notEmpty();
      nodes[value] = isGrouped ? program.group(value).get(0) : value;
      ops.add(new ArrayList<>(2));
      definedFirst.set(value, !isGrouped && precedesUsers(program, value));
    }
    for (OpInstance op : program.ops()) {
      for (int tensor = 0; op.rule().isPresent() && tensor < op.tensorCount(); tensor++) {
        List<OpInstance> known = ops.get(node(op, tensor));
        if (known.isEmpty() || known.get(known.size() - 1) != op) {
          known.add(op);
        }
      }
    }
    this.steps = new LiftedStep(program, nodes);
  }

  /** It does not if it is a loop's edge, which comes after the body that reads it. */
  private static boolean precedesUsers(Program program, int value) {
    int definer = program.definer(value).map(OpInstance::id).orElse(Integer.MAX_VALUE);
    List<OpInstance> users = program.users(value);
    return users.isEmpty() || definer < users.get(0).id();
  }

  LiftedStep steps() {
    return steps;
  }

  int node(int value) {
    return nodes[value];
  }

  int node(OpInstance op, int tensor) {
    return nodes[op.tensor(tensor)];
  }

  /** Returns the first of an op's tensors that is a node, which the op must have. */
  int tensorOf(OpInstance op, int node) {
    int tensor = 0;
    while (node(op, tensor) != node) {
      tensor++;
    }
    return tensor;
  }

  /** Returns the ops with rules that define or use a node, in text order. */
  List<OpInstance> opsAt(int node) {
    return ops.get(node);
  }

  /** Returns whether an op defines a node, and comes before all its users in every order. */
  boolean isFirstAt(OpInstance op, int node) {
    return definedFirst.get(node)
        && ops.get(node).get(0) == op
        && tensorOf(op, node) >= op.operandCount();
  }

  /** Returns whether none of the shardings can gain an axis. */
  boolean isClosed(Subset<Integer> shardings) {
    return closed.computeIfAbsent(
        shardings,
        set -> !set.isAll() && set.elements().allSatisfy(n -> steps.sharding(n).isClosed()));
  }

  /** Returns the shardings of an op's operands and then results, given those of the nodes. */
  List<Subset<Integer>> tensors(OpInstance op, IntFunction<Subset<Integer>> shardings) {
    List<Subset<Integer>> tensors = new ArrayList<>(op.tensorCount());
    for (int tensor = 0; tensor < op.tensorCount(); tensor++) {
      tensors.add(shardings.apply(node(op, tensor)));
    }
    return tensors;
  }
}
