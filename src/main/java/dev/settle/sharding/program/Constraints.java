package dev.settle.sharding.program;

import dev.settle.graph.Op;
import dev.settle.graph.sharding.ShardingRole;
import dev.settle.lattice.sharding.Sharding;
import dev.settle.sharding.program.DraftOp.Place;
import dev.settle.sharding.program.DraftValue.Use;
import java.util.Arrays;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Copies closed constraints, and the in shardings of manual computations, to their inputs. */
final class Constraints {
  private final Draft draft;
  private final @Nullable ToIntFunction<Op> places;
  private boolean isNumbered;

  private Constraints(Draft draft, @Nullable ToIntFunction<Op> places) {
    this.draft = draft;
    this.places = places;
  }

  /** Takes the ops of a block as written, or in the order of {@code places}. */
  static void apply(Draft draft, @Nullable ToIntFunction<Op> places) {
    Constraints constraints = new Constraints(draft, places);
    for (DraftOp op : draft.directives) {
      if (isConstraint(op)) {
        constraints.shortenChain(op);
      }
      constraints.copyToInput(op);
    }
  }

  private void copyToInput(DraftOp op) {
    Sharding sharding = demandOf(op);
    if (sharding == null) {
      return;
    }
    DraftValue input = op.operands[0].value;
    if (input.owner.annotation != null || !sharding.isClosed() || isDisputed(input, sharding)) {
      return;
    }
    if (!input.isEdgeTarget()) {
      input.annotation = sharding;
      input.annotationSource = op.results[0];
      if (input.definer != null) {
        Draft.annotateAlike(Arrays.asList(input.definer.results));
      }
    } else if (isConstraint(op)) {
      // An edge has several targets, and the constraint is about just this one.
      Place place = Draft.placeAfter(input);
      op.moveTo(place);
      op.scope = place.scope;
      op.results[0].anchor = place;
      input.moveUses(op.results[0], use -> !use.reader.equals(op));
    } else {
      draft.constrain(input, sharding, op.op).annotationSource = op.results[0];
    }
  }

  private static boolean isDisputed(DraftValue input, Sharding sharding) {
    for (Use use = input.firstUse; use != null; use = use.next) {
      Sharding other = demandOf(use.reader);
      if (other != null && !other.equals(sharding)) {
        return true;
      }
    }
    return false;
  }

  /** If {@code head} starts a chain of constraints, the later users of its input read the last. */
  private void shortenChain(DraftOp head) {
    DraftValue input = head.operands[0].value;
    if (input.owner.annotation != null || isConstrained(input, head)) {
      return;
    }
    DraftOp tail = head;
    for (DraftOp next = nextInChain(head); next != null; next = nextInChain(next)) {
      tail = next;
    }
    if (!tail.equals(head) && !isConstrained(tail.results[0], tail)) {
      if (!isNumbered) {
        draft.numberOps();
        isNumbered = true;
      }
      draft.hasConstraintChain = true;
      DraftOp last = tail;
      input.moveUses(last.results[0], use -> comesAfter(use, last));
    }
  }

  private boolean comesAfter(Use use, DraftOp op) {
    return use.reader.kind != OpInstance.Kind.RESULT
        && use.holder.scope.equals(op.scope)
        && place(use.holder) > place(op);
  }

  private int place(DraftOp op) {
    return places == null ? op.id : places.applyAsInt(op.op);
  }

  private static @Nullable DraftOp nextInChain(DraftOp constraint) {
    Use use = constraint.results[0].firstUse;
    return use != null && use.next == null && isConstraint(use.reader) ? use.reader : null;
  }

  private static boolean isConstrained(DraftValue value, DraftOp apartFrom) {
    for (Use use = value.firstUse; use != null; use = use.next) {
      if (!use.reader.equals(apartFrom) && demandOf(use.reader) != null) {
        return true;
      }
    }
    return false;
  }

  /** Returns the sharding that an op asks of its operand, if it asks for one. */
  private static @Nullable Sharding demandOf(DraftOp op) {
    if (isConstraint(op)) {
      return op.results[0].annotation;
    }
    return op.entersRegion ? op.border : null;
  }

  private static boolean isConstraint(DraftOp op) {
    return op.role == ShardingRole.CONSTRAINT;
  }
}
