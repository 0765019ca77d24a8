package example.bytecode;

import dev.settle.lattice.Bits;
import dev.settle.lattice.Lattice;
import dev.settle.lattice.Lattices;

/**
 * Numbers the words of a JVM frame, so that a set of them is a {@link Bits}. The stack is counted
 * from its top, so no analysis needs to know its height.
 */
final class Slots {
  /** A frame has fewer than 65,536 locals, and as few words of stack. */
  static final Lattice<Bits> SETS = Lattices.bitSet(2 << 16);

  static final int TOP = stack(0);

  /** No slot: {@link Bits#map} leaves it out. */
  static final int NONE = -1;

  private Slots() {}

  static int local(int index) {
    return 2 * index;
  }

  static int stack(int depth) {
    return 2 * depth + 1;
  }

  static boolean isLocal(int slot) {
    return slot % 2 == 0;
  }

  /** Returns the index of a local, or the depth of a word on the stack. */
  static int index(int slot) {
    return slot / 2;
  }

  static Bits locals(Bits slots) {
    return slots.map(slot -> isLocal(slot) ? slot : NONE);
  }
}
