package example.bytecode;

import static org.objectweb.asm.Opcodes.INSTANCEOF;

import dev.settle.dataflow.GraphAnalysis;
import dev.settle.lattice.Bits;
import dev.settle.lattice.Lattice;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Which slots hold the same reference on every path. Bytecode tests a copy on the stack, and this
 * tells which locals the test speaks for.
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
          Set<Bits> common = new HashSet<>();
          a.groups.forEach(left -> b.groups.forEach(right -> common.add(left.intersection(right))));
          return of(common);
        }
      };

  static final GraphAnalysis<Instruction, Edge, Aliases> ANALYSIS =
      GraphAnalysis.<Instruction, Edge, Aliases>forward("aliases", LATTICE, Aliases::run)
          .boundary(instruction -> instruction == instruction.method.code.get(0) ? NONE : UNREACHED)
          .along(Aliases::carry);

  private static Aliases of(Collection<Bits> sets) {
    Set<Bits> groups =
        sets.stream()
            .filter(set -> set.stream().count() > 1)
            .collect(Collectors.toUnmodifiableSet());
    return groups.isEmpty() ? NONE : new Aliases(true, groups);
  }

  /** Returns a slot with its aliases. */
  Bits of(int slot) {
    return groups.stream().filter(group -> group.contains(slot)).findAny().orElse(Bits.of(slot));
  }

  private static Aliases run(Instruction instruction, Aliases before) {
    // The result of instanceof stands for its operand: if it is not zero, that is not null.
    if (!before.isReached || instruction.opcode() == INSTANCEOF) {
      return before;
    }
    if (before.groups.isEmpty() && instruction.effect.copies().isEmpty()) {
      return NONE;
    }
    Set<Bits> groups = new HashSet<>(before.groups);
    instruction.effect.copies().forEach(copy -> groups.add(before.of(copy.from())));
    return of(groups.stream().map(instruction.effect::apply).toList());
  }

  private static Aliases carry(Edge edge, Aliases before, Aliases after) {
    return switch (edge.kind()) {
      case NEXT, JUMP -> after;
      case EXCEPTION ->
          before.isReached ? of(before.groups.stream().map(Slots::locals).toList()) : before;
      case CALL, RETURN -> UNREACHED;
    };
  }
}
