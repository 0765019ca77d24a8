package example.bytecode;

import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFNE;
import static org.objectweb.asm.Opcodes.IFNONNULL;
import static org.objectweb.asm.Opcodes.IFNULL;

import dev.settle.dataflow.GraphAnalysis;
import dev.settle.lattice.Bits;
import java.util.OptionalInt;

/** Finds the slots that may hold a {@code null} that the code itself wrote. */
final class Nulls {
  static final GraphAnalysis<Instruction, Edge, Bits> ANALYSIS =
      GraphAnalysis.<Instruction, Edge, Bits>forward("nulls", Slots.SETS, Nulls::run)
          .along(Nulls::carry)
          .matchingCalls(Edge::role)
          .distributive();

  private static final Bits TOP = Bits.of(Slots.TOP);

  private Nulls() {}

  private static Bits run(Instruction instruction, Bits before) {
    Bits after = instruction.effect.apply(surviving(instruction, before));
    boolean isOrigin = instruction.opcode() == ACONST_NULL && instruction.aliases().isReached();
    return isOrigin ? after.union(TOP) : after;
  }

  private static Bits carry(Edge edge, Bits before, Bits after) {
    Instruction from = edge.from();
    return switch (edge.kind()) {
      case NEXT, JUMP ->
          provesNotNull(edge) ? from.effect.apply(without(from, Slots.TOP, before)) : after;
      // An instruction that throws has had no effect, and its stack is dropped.
      case EXCEPTION -> Slots.locals(before);
      case CALL -> parameters(surviving(from, before), from.effect.pops());
      case RETURN -> before.intersection(TOP);
    };
  }

  /** What an instruction dereferences is not null, if the instruction completes. */
  private static Bits surviving(Instruction instruction, Bits nulls) {
    if (nulls.isEmpty()) {
      return nulls;
    }
    OptionalInt slot = instruction.dereferenced();
    return slot.isPresent() ? without(instruction, slot.getAsInt(), nulls) : nulls;
  }

  private static Bits without(Instruction at, int slot, Bits nulls) {
    return nulls.isEmpty() ? nulls : nulls.without(at.aliases().of(slot));
  }

  static boolean provesNotNull(Edge edge) {
    return switch (edge.from().opcode()) {
      case IFNONNULL, IFNE -> edge.kind() == Edge.Kind.JUMP;
      case IFNULL, IFEQ -> edge.kind() == Edge.Kind.NEXT;
      default -> false;
    };
  }

  /** The top {@code words} of the caller's stack become the first locals of the callee. */
  private static Bits parameters(Bits nulls, int words) {
    return nulls.map(
        slot ->
            Slots.isLocal(slot) || Slots.index(slot) >= words
                ? Slots.NONE
                : Slots.local(words - 1 - Slots.index(slot)));
  }
}
