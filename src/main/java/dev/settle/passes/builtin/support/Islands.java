package dev.settle.passes.builtin.support;

import dev.settle.graph.Builder;
import dev.settle.graph.Op;
import dev.settle.graph.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Splits {@code tf_executor.island} ops until each wraps one op, as a GraphDef's nodes need. */
public final class Islands {
  private Islands() {}

  /** Splits islands that are given in text order. */
  public static void splitAll(List<Op> islands) {
    Map<Value, List<Value>> parts = new LinkedHashMap<>();
    for (Op island : islands) {
      Op exit = TfOps.terminator(island);
      if (exit.previous().isEmpty()) {
        fill(island, exit);
      } else if (TfOps.wrapped(island).isEmpty()) {
        parts.put(TfOps.control(island), split(island, exit));
      }
    }
    // An op may wait for thousands of islands, so its operands are replaced just once.
    Set<Op> waiting = new LinkedHashSet<>();
    parts.keySet().forEach(control -> control.uses().forEach(use -> waiting.add(use.user())));
    waiting.forEach(op -> awaitParts(op, parts));
    parts.keySet().forEach(control -> control.owner().erase());
  }

  private static void fill(Op island, Op exit) {
    String kind =
        switch (exit.operandCount()) {
          case 0 -> "tf.NoOp";
          case 1 -> TfOps.IDENTITY;
          default -> "tf.IdentityN";
        };
    List<Value> yielded = exit.operands();
    Op filler =
        Builder.before(exit)
            .op(kind, yielded)
            .at(island.location())
            .build(Builder.typesOf(yielded));
    exit.setOperands(filler.results());
  }

  /** Moves each op out into an island of its own, and returns the controls of those. */
  private static List<Value> split(Op island, Op exit) {
    List<Value> controls = new ArrayList<>();
    for (Op op : exit.block()) {
      if (op != exit) {
        op.moveBefore(island);
        controls.add(TfOps.control(TfOps.wrapInIsland(op, island.operands())));
      }
    }
    exit.inputs().forEach(use -> island.result(use.index()).replaceUsesWith(use.value()));
    return controls;
  }

  /** The fetch waits for none of them: TensorFlow works out its controls anew in a later pass. */
  private static void awaitParts(Op op, Map<Value, List<Value>> parts) {
    List<Value> operands = new ArrayList<>();
    for (Value operand : op.operands()) {
      if (!parts.containsKey(operand)) {
        operands.add(operand);
      } else if (!op.is("tf_executor.fetch")) {
        operands.addAll(parts.get(operand));
      }
    }
    op.setOperands(operands);
  }
}
