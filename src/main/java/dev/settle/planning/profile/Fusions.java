package dev.settle.planning.profile;

import dev.settle.planning.profile.ModelOps.Input;
import java.util.Optional;
import java.util.function.IntPredicate;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.factory.primitive.IntSets;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.api.list.primitive.MutableIntList;
import org.eclipse.collections.api.set.primitive.MutableIntSet;

/**
 * Finds the ops that went into a fused kernel. Grappler gives the kernel the name of the last one,
 * so the others are among those that feed it and have no run of their own.
 */
final class Fusions {
  /** More than any of Grappler's patterns has. */
  private static final int MOST_OPS = 64;

  private final ModelOps model;
  private final IntPredicate isAbsent;

  Fusions(ModelOps model, IntPredicate isAbsent) {
    this.model = model;
    this.isAbsent = isAbsent;
  }

  /** Returns the ops that a kernel with the name of {@code last} does the work of. */
  IntList members(int last, String kernel) {
    if (!KernelTypes.isRewritten(kernel, model.type(last))) {
      return IntLists.immutable.of(last);
    }
    Optional<String> head = KernelTypes.head(kernel, model.type(last));
    if (head.isEmpty()) {
      return feeding(last, op -> model.op(op).weight() > 0 && !isHeavy(model, op));
    }
    IntList candidates = feeding(last, op -> true);
    int first = candidates.detectIfNone(op -> model.type(op).contains(head.get()), last);
    return between(first, candidates);
  }

  /**
   * Returns whether an op is too costly to vanish into another unless the kernel's type says so.
   */
  static boolean isHeavy(ModelOps model, int op) {
    return KernelTypes.isContraction(model.type(op)) || model.op(op).isOpaque();
  }

  /** Returns an op and then the absent ones that lead to it, the nearest first. */
  private IntList feeding(int last, IntPredicate isWanted) {
    MutableIntList found = IntLists.mutable.of(last);
    for (int next = 0; next < found.size() && found.size() < MOST_OPS; next++) {
      if (next > 0 && isHeavy(model, found.get(next))) {
        continue;
      }
      for (Input input : model.op(found.get(next)).inputs()) {
        int op = input.op();
        if (isAbsent.test(op) && isWanted.test(op) && !found.contains(op)) {
          found.add(op);
        }
      }
    }
    return found;
  }

  /** Returns {@code first}, and the candidates that depend on it. */
  private IntList between(int first, IntList candidates) {
    MutableIntSet members = IntSets.mutable.of(first);
    int known;
    do {
      known = members.size();
      members.addAll(
          candidates.select(
              op ->
                  model.op(op).inputs().stream().anyMatch(input -> members.contains(input.op()))));
    } while (members.size() > known);
    return candidates.select(members::contains);
  }
}
