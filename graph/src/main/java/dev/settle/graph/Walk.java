package dev.settle.graph;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;

/** Lists the ops inside an op, without recursion. */
final class Walk {
  private Walk() {}

  static List<Op> preOrder(Op root) {
    List<Op> order = new ArrayList<>(root == root.graph().module() ? root.graph().opIdBound() : 0);
    order.add(root);
    Deque<Op> resume = new ArrayDeque<>();
    pushFirstOps(root, resume);
    while (!resume.isEmpty()) {
      Op op = resume.pop();
      while (op.regions().isEmpty() && op.next != null) {
        order.add(op);
        op = op.next;
      }
      order.add(op);
      if (op.next != null) {
        resume.push(op.next);
      }
      pushFirstOps(op, resume);
    }
    return order;
  }

  private static void pushFirstOps(Op op, Deque<Op> resume) {
    for (int r = op.regions().size() - 1; r >= 0; r--) {
      List<Block> blocks = op.region(r).blocks();
      for (int b = blocks.size() - 1; b >= 0; b--) {
        Op first = blocks.get(b).first;
        if (first != null) {
          resume.push(first);
        }
      }
    }
  }

  /** Post-order is the reverse of a pre-order walk that takes the last child first. */
  static List<Op> postOrder(Op root) {
    List<Op> order = new ArrayList<>();
    Deque<Op> pending = new ArrayDeque<>();
    pending.push(root);
    while (!pending.isEmpty()) {
      Op op = pending.pop();
      order.add(op);
      for (int r = 0; r < op.regions().size(); r++) {
        List<Block> blocks = op.region(r).blocks();
        for (int b = 0; b < blocks.size(); b++) {
          for (Op inner = blocks.get(b).first; inner != null; inner = inner.next) {
            pending.push(inner);
          }
        }
      }
    }
    Collections.reverse(order);
    return order;
  }
}
