package dev.settle.sharding.program;

import dev.settle.graph.Type;
import dev.settle.lattice.sharding.Sharding;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A value while a program is prepared.
 *
 * <p>Its uses are listed newest first, as MLIR lists them. That order decides which user Shardy
 * visits first, and so who wins a conflict.
 */
final class DraftValue {
  /** An operand. */
  static final class Use {
    /** The op that reads it. */
    final DraftOp reader;

    /** The op that has it in the text. For an edge that is a flow op or a terminator. */
    final DraftOp holder;

    DraftValue value;
    @Nullable Use next;

    Use(DraftValue value, DraftOp reader, DraftOp holder) {
      this.reader = reader;
      this.holder = holder;
      this.value = value;
      value.link(this);
    }
  }

  final Type type;

  /** The value whose sharding this one has: itself, or for a loop's argument the loop's result. */
  final DraftValue owner;

  /** The number of an owner, or the position of a loop's argument among those of all loops. */
  final int number;

  @Nullable DraftOp definer;
  @Nullable Sharding annotation;

  /** The value that the annotation was copied from. */
  DraftValue annotationSource = this;

  /** Where an op goes that must directly follow the definition. */
  DraftOp.@Nullable Place anchor;

  /** The loop arguments that this value owns. */
  List<DraftValue> arguments = List.of();

  boolean isConstantCopy;
  @Nullable Use firstUse;

  DraftValue(Type type, @Nullable DraftValue owner, int number) {
    this.type = type;
    this.owner = owner == null ? this : owner;
    this.number = number;
  }

  boolean isOwner() {
    return equals(owner);
  }

  /** Returns whether the value is the target of an edge. */
  boolean isEdgeTarget() {
    return owner.definer != null && owner.definer.kind == OpInstance.Kind.EDGE;
  }

  List<Use> uses() {
    List<Use> uses = new ArrayList<>();
    for (Use use = firstUse; use != null; use = use.next) {
      uses.add(use);
    }
    return uses;
  }

  /** Moves some uses to another value, one by one, which reverses their order. */
  void moveUses(DraftValue replacement, Predicate<Use> which) {
    for (Use use : removeUses(which)) {
      use.value = replacement;
      replacement.link(use);
    }
  }

  /** Removes some uses and returns them. */
  List<Use> removeUses(Predicate<Use> which) {
    List<Use> all = uses();
    List<Use> removed = new ArrayList<>();
    firstUse = null;
    for (Use use : all) {
      if (which.test(use)) {
        removed.add(use);
      } else {
        link(use);
      }
    }
    reverseUses();
    return removed;
  }

  void reverseUses() {
    Use use = firstUse;
    firstUse = null;
    while (use != null) {
      Use next = use.next;
      link(use);
      use = next;
    }
  }

  private void link(Use use) {
    use.next = firstUse;
    firstUse = use;
  }
}
