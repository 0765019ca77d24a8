package dev.settle.sharding.program;

import static java.util.Objects.requireNonNull;

import dev.settle.sharding.program.DraftOp.Place;
import dev.settle.sharding.program.Template.Local;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes one copy of a constant expression, each op in the place that was kept for it. Scalars are
 * not copied: all copies share the originals, and whatever those are computed from.
 */
final class ConstantCopy {
  private final Expansion expansion;
  private final Frame frame;
  private final boolean isOriginal;

  /** By local number, the parts that are made so far. */
  private final @Nullable DraftValue[] parts;

  private final List<Node> made = new ArrayList<>(2);

  private ConstantCopy(Expansion expansion, Frame frame, boolean isOriginal) {
    this.expansion = expansion;
    this.frame = frame;
    this.isOriginal = isOriginal;
    this.parts = isOriginal ? frame.values : frame.copies;
  }

  /** Returns a new copy of a local value. */
  static DraftValue fresh(Expansion expansion, Frame frame, int local) {
    ConstantCopy copy = new ConstantCopy(expansion, frame, false);
    DraftValue value = copy.make(local);
    for (int i = 0; i < copy.made.size(); i++) {
      copy.made.get(i).unbind(frame.copies);
    }
    return value;
  }

  /** Makes the original of a local value, which stays in the frame for later users. */
  static DraftValue original(Expansion expansion, Frame frame, int local) {
    return new ConstantCopy(expansion, frame, true).make(local);
  }

  /** Makes operands before their users, with a stack, since an expression may be long. */
  private DraftValue make(int local) {
    List<Node> pending = new ArrayList<>(2);
    pending.add(requireNonNull(frame.local(local).copied));
    while (!pending.isEmpty()) {
      int top = pending.size() - 1;
      Node missing = firstMissingOperand(pending.get(top));
      if (missing == null) {
        add(pending.remove(top));
      } else {
        pending.add(missing);
      }
    }
    return requireNonNull(parts[local]);
  }

  private @Nullable Node firstMissingOperand(Node node) {
    for (int operand : node.operands) {
      Local local = frame.local(operand);
      if (parts[operand] == null && (isOriginal || !local.isScalar())) {
        return local.copied;
      }
    }
    return null;
  }

  private void add(Node node) {
    Place place = requireNonNull(frame.places[node.results[0]]);
    node.bind(expansion.expand(node, operands(node), frame, place.scope, place), parts);
    made.add(node);
    for (int i = 0; i < node.groups.size(); i++) {
      Node group = node.groups.get(i);
      expansion.expand(group, operands(group), frame, place.scope, place);
    }
  }

  private DraftValue[] operands(Node node) {
    DraftValue[] operands = new DraftValue[node.operands.length];
    for (int i = 0; i < operands.length; i++) {
      int local = node.operands[i];
      DraftValue part = frame.local(local).isScalar() ? null : parts[local];
      operands[i] = part == null ? expansion.shared(local, node, frame) : part;
    }
    return operands;
  }
}
