package dev.settle.planning.profile;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The calls that are in progress while a step's events are read in order of time. The ops of a
 * function that was not inlined are recorded under their bare names, so the open calls tell which
 * call each op belongs to.
 */
final class OpenCalls {
  /**
   * A run of an op that runs functions.
   *
   * @param within the numbered call of the model that it is part of
   */
  private record Call(OpRun run, int op, int within) {}

  private final List<Call> open = new ArrayList<>();
  private final Map<Integer, Integer> opOfCall = new HashMap<>();

  /** For a call that TensorFlow added, the numbered call of the model that it is part of. */
  private final Map<Integer, Integer> added = new HashMap<>();

  /** Notes that a run begins the functions of an op of the model. */
  void enter(OpRun run, int op) {
    if (run.call() == OpRun.NO_CALL) {
      open.add(new Call(run, op, within(run)));
    } else {
      opOfCall.put(run.call(), op);
    }
  }

  /** Notes a call that the model lacks. Its ops are looked for where the call is. */
  void passThrough(OpRun run) {
    if (run.call() != OpRun.NO_CALL) {
      added.put(run.call(), within(run));
    }
  }

  /**
   * Returns the ops whose functions a run may be in, the latest first. The last is certain to hold
   * it, and is {@link ModelOps#NONE} for the top level. The others hold it in time.
   */
  List<Integer> around(OpRun run) {
    open.removeIf(call -> call.run().span().end() < run.span().start());
    int within = within(run);
    List<Integer> ops = new ArrayList<>();
    for (int i = open.size() - 1; i >= 0; i--) {
      Call call = open.get(i);
      if (call.within() == within && run.span().end() <= call.run().span().end()) {
        ops.add(call.op());
      }
    }
    ops.add(opOfCall.getOrDefault(within, ModelOps.NONE));
    return ops;
  }

  private int within(OpRun run) {
    return added.getOrDefault(run.caller(), run.caller());
  }
}
