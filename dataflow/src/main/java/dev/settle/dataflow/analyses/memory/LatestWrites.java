package dev.settle.dataflow.analyses.memory;

import dev.settle.dataflow.analyses.memory.Buffer.Sharing;
import dev.settle.dataflow.analyses.memory.Buffers.Pointer;
import dev.settle.lattice.FactMap;
import dev.settle.lattice.Lattice;
import dev.settle.lattice.Lattices;
import dev.settle.lattice.Subset;

/**
 * The fact of {@link LastWrites#ANALYSIS}: for each buffer, the latest op on each path that may
 * have written to it. As in LLVM's MemorySSA, what such an op leaves as it was is found in the fact
 * before it. So an op changes the fact in constant time, even if it may write to everything.
 *
 * @param ofPrivate those of the buffers that only known handles reach
 * @param ofShared those of the rest. The key {@link Buffer#UNKNOWN} has the latest to any of them.
 */
public record LatestWrites(
    FactMap<Buffer, Subset<Write>> ofPrivate, FactMap<Buffer, Subset<Write>> ofShared) {
  private static final Lattice<FactMap<Buffer, Subset<Write>>> MAPS =
      Lattices.map(Lattices.<Write>powerset());

  static final LatestWrites NONE = new LatestWrites(MAPS.bottom(), MAPS.bottom());

  /** Joins the writes of each buffer. */
  public static final Lattice<LatestWrites> LATTICE =
      new Lattice<>() {
        @Override
        public LatestWrites bottom() {
          return NONE;
        }

        @Override
        public LatestWrites top() {
          return new LatestWrites(MAPS.top(), MAPS.top());
        }

        @Override
        public LatestWrites join(LatestWrites a, LatestWrites b) {
          return new LatestWrites(
              MAPS.join(a.ofPrivate, b.ofPrivate), MAPS.join(a.ofShared, b.ofShared));
        }
      };

  /** Returns the latest writes that may have reached a buffer. */
  public Subset<Write> to(Buffer buffer) {
    return (buffer.sharing() == Sharing.PRIVATE ? ofPrivate : ofShared).get(keyOf(buffer));
  }

  private static Buffer keyOf(Buffer buffer) {
    return buffer.mayBeAnother() ? Buffer.UNKNOWN : buffer.key();
  }

  /** Returns the part of a fact that says only that a write is among the latest to a buffer. */
  static LatestWrites only(Buffer buffer, Write write) {
    FactMap<Buffer, Subset<Write>> one = MAPS.bottom().with(keyOf(buffer), Subset.of(write));
    return buffer.sharing() == Sharing.PRIVATE
        ? new LatestWrites(one, MAPS.bottom())
        : new LatestWrites(MAPS.bottom(), one);
  }

  /** Returns the fact after an op that makes some writes. */
  LatestWrites after(Subset<Write> writes) {
    FactMap<Buffer, Subset<Write>> mine = ofPrivate;
    FactMap<Buffer, Subset<Write>> shared = ofShared;
    for (Write write : writes.elements()) {
      for (Pointer target : write.targets().elements()) {
        Buffer buffer = target.buffer();
        if (buffer.sharing() == Sharing.PRIVATE) {
          mine = mine.with(buffer, writes);
        } else if (buffer.mayBeAnother()) {
          shared = FactMap.constant(writes);
        } else {
          shared = shared.with(buffer.key(), writes).with(Buffer.UNKNOWN, writes);
        }
      }
    }
    return new LatestWrites(mine, shared);
  }
}
