package dev.settle.dataflow.analyses.memory;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Inputs;
import dev.settle.dataflow.Link;
import dev.settle.graph.Op;
import dev.settle.graph.ShapedType;
import dev.settle.graph.Trait;
import dev.settle.graph.Value;
import dev.settle.graph.flow.Effects;
import dev.settle.graph.flow.MemoryAccess;
import dev.settle.graph.fold.Scalars;
import dev.settle.graph.handle.HandleSource;
import dev.settle.graph.handle.Handles;
import dev.settle.lattice.Lattices;
import dev.settle.lattice.Subset;
import java.util.List;
import java.util.Optional;

/** How far each memref may get from the op that allocates it. */
final class Escape {
  private Escape() {}

  enum Way {
    /** A terminator hands it on, so it may outlive the next run of its allocation. */
    HANDED_ON,
    /** Unseen code gets it, or it is used in a way that {@link Buffers} does not follow. */
    EXPOSED
  }

  private static final Subset<Way> NONE = Subset.empty();
  private static final Subset<Way> ALL = Subset.copyOf(List.of(Way.values()));

  static final Analysis<Subset<Way>> ANALYSIS =
      Analysis.backward("escapes", Lattices.<Way>powerset(), Escape::atUse)
          .boundary(place -> Accesses.isMemref(place.value()) ? ALL : NONE)
          .generatingAlong(Escape::atLink);

  private static Subset<Way> atLink(Link link) {
    if (!Accesses.isMemref(link.source())) {
      return NONE;
    }
    if (!Accesses.isMemref(link.target())) {
      // An op may hand its region the elements of a buffer, which lead nowhere.
      return link.target().type().equals(ShapedType.elementOf(link.source().type())) ? NONE : ALL;
    }
    return link.from().has(Trait.TERMINATOR) ? Subset.of(Way.HANDED_ON) : NONE;
  }

  private static Subset<Way> atUse(Op op, int operand, Inputs<Subset<Way>> results) {
    Value handle = op.operand(operand);
    if (!Accesses.isMemref(handle)) {
      return NONE;
    }
    List<MemoryAccess> accesses = Accesses.of(op);
    boolean isTarget = accesses.stream().anyMatch(it -> it.target().equals(Optional.of(handle)));
    boolean mayKeep =
        accesses.stream().anyMatch(it -> it.target().isEmpty())
            || (!isTarget && Effects.of(op).areObservable())
            || Handles.givesAddress(op);
    Subset<Way> ways = mayKeep ? ALL : NONE;
    for (Value result : op.results()) {
      if (Accesses.isMemref(result) && !Accesses.isAllocation(result)) {
        boolean isView = Handles.source(result) instanceof HandleSource.Passed;
        ways = ways.union(isView ? results.get(result.index()) : ALL);
      } else if (!isTarget && !Accesses.isMemref(result) && !isNumber(result)) {
        // A cast to a pointer or a tensor may be turned back into a memref.
        ways = ALL;
      }
    }
    return ways;
  }

  private static boolean isNumber(Value value) {
    return Scalars.bitsOf(value.type()) > 0;
  }
}
