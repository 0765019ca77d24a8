package example.bytecode;

import static org.objectweb.asm.Opcodes.INSTANCEOF;

import dev.settle.dataflow.GraphAnalysis;
import dev.settle.lattice.Bits;
import dev.settle.lattice.Lattice;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Which slots hold the same reference on every path through a method. Bytecode tests a copy on the
 * stack, and this tells which locals the test speaks for.
 *
 * @param isReached whether any path leads here
 * @param groups disjoint sets, of two or more slots each
 */
record Aliases(boolean isReached, Set<Bits> groups) {
  private static final Aliases UNREACHED = new Aliases(false, Set.of());
  private static final Aliases NONE = new Aliases(true, Set.of());

  private static final Lattice<Aliases> LATTICE =
      new Lattice<>() {
        @Override
        public Aliases bottom() {
          return UNREACHED;
        }

        @Override
        public Aliases top() {
          return NONE;
        }

        @Override
        public Aliases join(Aliases a, Aliases b) {
          if (!a.isReached || !b.isReached || a.equals(b)) {
            return a.isReached ? a : b;
          }
          List<Bits> common = new ArrayList<>();
          a.groups.forEach(left -> b.groups.forEach(right -> common.add(left.intersection(right))));
          return of(common);
        }
      };

  static final GraphAnalysis<Instruction, Edge, Aliases> ANALYSIS =
      GraphAnalysis.<Instruction, Edge, Aliases>forward("aliases", LATTICE, Aliases::run)
          .boundary(instruction -> instruction.index == 0 ? NONE : UNREACHED)
          .along(Aliases::carry);

  /** Takes disjoint sets, in a list that it may change. */
  private static Aliases of(List<Bits> sets) {
    sets.removeIf(set -> set.size() < 2);
    return switch (sets.size()) {
      case 0 -> NONE;
      case 1 -> new Aliases(true, Set.of(sets.get(0)));
      default -> new Aliases(true, Set.of(sets.toArray(Bits[]::new)));
    };
  }

  /** Returns a slot with its aliases. */
  Bits of(int slot) {
    for (Bits group : groups) {
      if (group.contains(slot)) {
        return group;
      }
    }
    return Bits.of(slot);
  }

  private static Aliases run(Instruction instruction, Aliases before) {
    // The result of instanceof stands for its operand: if it is not zero, that is not null.
    if (!before.isReached || instruction.opcode() == INSTANCEOF) {
      return before;
    }
    Effect effect = instruction.effect;
    if (before.groups.isEmpty() && effect.copies().isEmpty()) {
      return NONE;
    }
    List<Bits> groups = new ArrayList<>(before.groups.size() + 1);
    for (Bits group : before.groups) {
      groups.add(effect.apply(group));
    }
    for (Effect.Copy copy : effect.copies()) {
      Bits group = effect.apply(before.of(copy.from()));
      if (!groups.contains(group)) {
        groups.add(group);
      }
    }
    return of(groups);
  }

  private static Aliases carry(Edge edge, Aliases before, Aliases after) {
    return edge.kind() == Edge.Kind.EXCEPTION ? before.amongLocals() : after;
  }

  private Aliases amongLocals() {
    List<Bits> locals = new ArrayList<>(groups);
    locals.replaceAll(Slots::locals);
    return isReached ? of(locals) : this;
  }
}
