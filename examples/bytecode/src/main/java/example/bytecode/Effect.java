package example.bytecode;

import dev.settle.lattice.Bits;
import java.util.List;

/**
 * What an instruction does to the references in a frame. A long or a double counts as two words.
 *
 * @param pops how many words it takes from the stack
 * @param pushes how many it puts there
 * @param copies the words that it writes with a value that was already in the frame
 * @param overwritten the locals that it writes
 */
record Effect(int pops, int pushes, List<Copy> copies, Bits overwritten) {
  /** From a slot before the instruction to one after it. */
  record Copy(int from, int to) {}

  /** Returns where the values of some slots are after the instruction. */
  Bits apply(Bits slots) {
    if (slots.isEmpty()) {
      return slots;
    }
    Bits after = slots.map(this::moved);
    for (int i = 0; i < copies.size(); i++) {
      if (slots.contains(copies.get(i).from())) {
        after = after.with(copies.get(i).to());
      }
    }
    return after;
  }

  /** Returns where a value stays, or {@link Slots#NONE} if it is popped or overwritten. */
  int moved(int slot) {
    if (Slots.isLocal(slot)) {
      return overwritten.contains(slot) ? Slots.NONE : slot;
    }
    int depth = Slots.index(slot);
    return depth < pops ? Slots.NONE : Slots.stack(depth - pops + pushes);
  }
}
