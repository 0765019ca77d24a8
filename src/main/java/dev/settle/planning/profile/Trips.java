package dev.settle.planning.profile;

import dev.settle.tensorflow.CallKind;
import java.util.BitSet;

/**
 * Counts how often each function ran, from the recorded runs of its ops: the iterations of a loop,
 * or the times that a branch was taken.
 */
final class Trips {
  private final ModelOps model;
  private final int[] runs;

  /** For each scope, its recorded runs over those that the model suggests, or 0 while unknown. */
  private final double[] factors;

  private final BitSet entered = new BitSet();
  private final BitSet skipped = new BitSet();

  Trips(ModelOps model, KernelTimes charges) {
    this.model = model;
    runs = charges.runs;
    factors = new double[model.scopes().size()];
    for (int op = 0; op < model.size(); op++) {
      int scope = model.op(op).scope();
      if (charges.ran.get(op)) {
        entered.set(scope);
      }
      if (model.op(op).repeats() > 0) {
        factors[scope] = Math.max(factors[scope], runs[op] / model.op(op).repeats());
      }
    }
    for (int scope = factors.length - 1; scope > 0; scope--) {
      passUp(scope);
    }
    factors[0] = 1;
    for (int scope = 1; scope < factors.length; scope++) {
      passDown(scope);
    }
  }

  /** A plain call runs as often as its function. */
  private void passUp(int scope) {
    int parent = model.parent(scope);
    if (entered.get(scope)) {
      entered.set(parent);
    }
    if (isPlain(scope)) {
      factors[parent] = Math.max(factors[parent], factors[scope]);
    }
  }

  private void passDown(int scope) {
    int parent = model.parent(scope);
    boolean isUntaken = kind(scope).isBranch() && entered.get(parent) && !entered.get(scope);
    skipped.set(scope, skipped.get(parent) || isUntaken);
    // Where no branch shows an op, it is not known which of them passed its tensors on.
    if (isUntaken && model.callees(caller(scope)).stream().anyMatch(entered::get)) {
      factors[scope] = 0;
    } else if (isPlain(scope) || factors[scope] == 0) {
      factors[scope] = factors[parent];
    }
  }

  private boolean isPlain(int scope) {
    return kind(scope) == CallKind.PARTITIONED || kind(scope) == CallKind.BY_NAME;
  }

  private CallKind kind(int scope) {
    return CallKind.of(model.op(caller(scope)).node());
  }

  private int caller(int scope) {
    return model.scopes().get(scope).caller();
  }

  /** Returns whether an op is in a branch that the step did not take. */
  boolean isSkipped(int op) {
    return skipped.get(model.op(op).scope());
  }

  double repeats(int op) {
    return runs[op] > 0 ? runs[op] : model.op(op).repeats() * factors[model.op(op).scope()];
  }
}
