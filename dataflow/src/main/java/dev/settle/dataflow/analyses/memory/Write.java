package dev.settle.dataflow.analyses.memory;

import dev.settle.dataflow.analyses.memory.Buffers.Pointer;
import dev.settle.graph.Op;
import dev.settle.graph.ShapedType;
import dev.settle.graph.Trait;
import dev.settle.graph.Value;
import dev.settle.graph.flow.MemoryAccess;
import dev.settle.graph.handle.Extent;
import dev.settle.graph.handle.Handles;
import dev.settle.lattice.Subset;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;

/**
 * One write that an op may make. An allocation counts as one, and so does the start of an entry
 * point, whose op then stands for all that came before.
 *
 * @param handle the operand or result that is written through, or empty for an unknown one
 * @param targets what it may point to
 */
public record Write(Op op, Optional<Value> handle, Subset<Pointer> targets) {
  static Write anywhere(Op op) {
    return new Write(op, Optional.empty(), Buffers.ANYWHERE);
  }

  /** Returns the writes of an op itself, given the pointers of its operands and results. */
  static Subset<Write> allBy(Op op, Function<Value, Subset<Pointer>> pointers) {
    Subset<Write> writes = Subset.empty();
    for (MemoryAccess access : Accesses.of(op)) {
      Optional<Value> handle = access.target();
      boolean allocates =
          access.kind() == MemoryAccess.Kind.ALLOCATE
              && handle.filter(Accesses::isAllocation).isPresent();
      if (allocates || access.kind() == MemoryAccess.Kind.WRITE) {
        writes = writes.with(new Write(op, handle, handle.map(pointers).orElse(Buffers.ANYWHERE)));
      }
    }
    return writes;
  }

  /** Returns whether this stands for all that happened before the program started. */
  public boolean isInitial() {
    return op.has(Trait.FUNCTION) || op.has(Trait.SYMBOL_TABLE);
  }

  /** Returns whether this may change any of the memory that is read through a pointer. */
  boolean mayReach(Pointer read, Extent extent) {
    if (isInitial() && read.buffer().isAllocated()) {
      return false;
    }
    boolean isOtherElement =
        extent instanceof Extent.Element theirs
            && extent() instanceof Extent.Element mine
            && !read.isView()
            && differ(mine, theirs);
    return targets
        .elements()
        .anySatisfy(
            it -> it.buffer().mayAlias(read.buffer()) && !(isOtherElement && it.equals(read)));
  }

  /** Returns whether this surely replaces all that is read, if the buffer is a single one. */
  boolean covers(Pointer read, Extent extent) {
    if (!targets.equals(Subset.of(new Pointer(read.buffer(), false)))) {
      return false;
    }
    if (extent() instanceof Extent.Element mine) {
      return hasOneElement(handle.orElseThrow())
          || (!read.isView() && extent instanceof Extent.Element theirs && agree(mine, theirs));
    }
    return extent() instanceof Extent.Whole;
  }

  /** Returns whether this writes all that is read through a value, and names it in the same way. */
  boolean coversByName(Value read, Extent extent) {
    boolean isSameElement = extent instanceof Extent.Element && extent.equals(extent());
    return handle.equals(Optional.of(read)) && (isSameElement || extent() instanceof Extent.Whole);
  }

  private Extent extent() {
    if (handle.isEmpty()) {
      return new Extent.Unknown();
    }
    return handle.get().owner() == op ? new Extent.Whole() : Handles.extent(op, handle.get());
  }

  private static boolean hasOneElement(Value memref) {
    return ShapedType.of(memref.type()).filter(type -> type.count() == 1).isPresent();
  }

  private static boolean agree(Extent.Element a, Extent.Element b) {
    List<OptionalLong> indices = constants(a);
    return indices.stream().allMatch(OptionalLong::isPresent) && indices.equals(constants(b));
  }

  /** With a layout of its own, a memref may keep two indices at one address. */
  private boolean differ(Extent.Element a, Extent.Element b) {
    List<OptionalLong> mine = constants(a);
    List<OptionalLong> theirs = constants(b);
    boolean isPlain =
        handle
            .flatMap(it -> ShapedType.of(it.type()))
            .filter(it -> it.layout().isEmpty())
            .isPresent();
    for (int i = 0; isPlain && mine.size() == theirs.size() && i < mine.size(); i++) {
      if (mine.get(i).isPresent()
          && theirs.get(i).isPresent()
          && !mine.get(i).equals(theirs.get(i))) {
        return true;
      }
    }
    return false;
  }

  private static List<OptionalLong> constants(Extent.Element element) {
    return element.indices().stream().map(Write::constant).toList();
  }

  private static OptionalLong constant(Value index) {
    return index
        .definingOp()
        .filter(it -> it.has(Trait.CONSTANT))
        .map(it -> it.attributes().integer("value"))
        .orElse(OptionalLong.empty());
  }

  @Override
  public String toString() {
    return op.toString();
  }
}
