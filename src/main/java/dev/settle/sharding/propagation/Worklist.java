package dev.settle.sharding.propagation;

import dev.settle.sharding.program.OpInstance;
import dev.settle.sharding.program.Program;
import dev.settle.sharding.program.Uses;
import java.util.Arrays;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** The stack of ops that wait for a step. An op that is on it already stays where it is. */
final class Worklist {
  private final OpInstance[] ops;
  private final Uses uses;

  /** The ids of the ops, in the order of their first visit. */
  private final int[] order;

  /** For each use, in the order of pushing, the op to push. */
  private final int[] users;

  private final int[] stack;
  private final boolean[] waiting;
  private int size;

  /** Takes the ops in text order, or in that of {@code rank}. */
  Worklist(Program program, OpInstance[] ops, int @Nullable [] rank) {
    this.ops = ops;
    this.uses = program.uses();
    this.stack = new int[ops.length];
    this.waiting = new boolean[ops.length];
    this.order = new int[ops.length];
    this.users = uses.readers();
    for (int id = 0; id < order.length; id++) {
      order[id] = id;
    }
    if (rank != null) {
      sort(order, 0, order.length, Comparator.comparingInt(op -> rank[op]));
      Comparator<Integer> lastFirst = Comparator.comparingInt(op -> -rank[op]);
      for (int definition = 0; definition < uses.definitionCount(); definition++) {
        sort(users, uses.start(definition), uses.end(definition), lastFirst);
      }
    }
  }

  private static void sort(int[] ids, int start, int end, Comparator<Integer> order) {
    if (end - start > 1) {
      int[] sorted =
          Arrays.stream(ids, start, end).boxed().sorted(order).mapToInt(id -> id).toArray();
      System.arraycopy(sorted, 0, ids, start, sorted.length);
    }
  }

  /** Pushes all ops, so that the first is on top. */
  void fill() {
    for (int i = order.length - 1; i >= 0; i--) {
      stack[size++] = order[i];
    }
    Arrays.fill(waiting, true);
  }

  boolean isEmpty() {
    return size == 0;
  }

  int pop() {
    int op = stack[--size];
    waiting[op] = false;
    return op;
  }

  /** Pushes the ops around a value that a step at {@code running} has changed. */
  void pushNeighbours(int value, int running) {
    for (int i = 0; i < uses.loopArgumentCount(value); i++) {
      pushUsers(uses.loopArgument(value, i), running);
    }
    pushDefiner(value, running);
    pushUsers(value, running);
  }

  void pushDefiner(int definition, int running) {
    int definer = uses.definer(definition);
    if (definer >= 0) {
      push(definer, running);
    }
  }

  private void pushUsers(int definition, int running) {
    for (int use = uses.start(definition); use < uses.end(definition); use++) {
      // Shardy does not wake the edge into a callee, which so waits for the next stage.
      if (!ops[users[use]].entersRegion()) {
        push(users[use], running);
      }
    }
  }

  private void push(int op, int running) {
    if (op != running && !waiting[op]) {
      waiting[op] = true;
      stack[size++] = op;
    }
  }
}
