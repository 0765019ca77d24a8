package dev.settle.dataflow.analyses.memory;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Inputs;
import dev.settle.dataflow.Link;
import dev.settle.dataflow.analyses.Resources;
import dev.settle.dataflow.analyses.Variable;
import dev.settle.dataflow.analyses.memory.Buffer.Sharing;
import dev.settle.graph.Op;
import dev.settle.graph.Trait;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import dev.settle.graph.handle.HandleSource;
import dev.settle.graph.handle.Handles;
import dev.settle.lattice.Lattices;
import dev.settle.lattice.Subset;
import java.util.Optional;

/** Which buffers a memref, a resource handle or a reference may point to. */
public final class Buffers {
  /**
   * One thing that a handle may point to.
   *
   * @param isView whether it may show only part of the buffer, or show it at other indices
   */
  public record Pointer(Buffer buffer, boolean isView) {
    @Override
    public String toString() {
      return (isView ? "part of " : "") + buffer;
    }
  }

  static final Subset<Pointer> ANYWHERE = Subset.of(new Pointer(Buffer.UNKNOWN, true));

  /**
   * The pointers of each handle, through views, branches, loops and calls. Variables are those of
   * {@link Resources}. Any other value has none.
   */
  public static final Analysis<Subset<Pointer>> ANALYSIS =
      Analysis.forward("buffers", Lattices.<Pointer>powerset(), Buffers::ofResult)
          .boundary(place -> atSource(place.value(), Subset.all()))
          .along(Buffers::carried)
          .reading(Escape.ANALYSIS);

  private Buffers() {}

  private static Subset<Pointer> carried(Link link, Subset<Pointer> fact, Object tested) {
    if (!Accesses.isHandle(link.target())) {
      return Subset.empty();
    }
    return Accesses.isHandle(link.source()) ? fact : fact.union(ANYWHERE);
  }

  private static Subset<Pointer> ofResult(Op op, int result, Inputs<Subset<Pointer>> in) {
    Value handle = in.output();
    if (!Accesses.isHandle(handle)) {
      return Subset.empty();
    }
    if (!(Handles.source(handle) instanceof HandleSource.Passed passed)) {
      return atSource(handle, in.result(Escape.ANALYSIS, result));
    }
    Subset<Pointer> all = Subset.empty();
    for (Use operand : passed.operands()) {
      all = all.union(Accesses.isHandle(operand.value()) ? in.get(operand.index()) : ANYWHERE);
    }
    if (all.isAll() || !Accesses.isMemref(handle) || op.has(Trait.IDENTITY)) {
      return all;
    }
    return Subset.copyOf(all.elements().collect(pointer -> new Pointer(pointer.buffer(), true)));
  }

  private static Subset<Pointer> atSource(Value handle, Subset<Escape.Way> escapes) {
    if (!Accesses.isHandle(handle)) {
      return Subset.empty();
    }
    Optional<Variable> variable = Resources.introducedBy(handle);
    if (variable.isEmpty()) {
      return ANYWHERE;
    }
    Sharing sharing = Sharing.GLOBAL;
    if (Accesses.isAllocation(handle)) {
      sharing = escapes.contains(Escape.Way.EXPOSED) ? Sharing.EXPOSED : Sharing.PRIVATE;
    } else if (Accesses.isMemref(handle) && handle instanceof Value.Argument) {
      sharing = Sharing.ARGUMENT;
    }
    boolean isHandedOn = !Accesses.isAllocation(handle) || escapes.contains(Escape.Way.HANDED_ON);
    return Subset.of(new Pointer(new Buffer(variable, sharing, isHandedOn), false));
  }
}
