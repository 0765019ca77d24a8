package dev.settle.graph.dialect.memref;

import static dev.settle.graph.flow.MemoryAccess.Kind.READ;
import static dev.settle.graph.flow.MemoryAccess.Kind.WRITE;

import dev.settle.graph.Op;
import dev.settle.graph.ShapedType;
import dev.settle.graph.Value;
import dev.settle.graph.flow.MemoryAccess;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The accesses to memory that MLIR's definitions do not state. */
public final class MemrefEffects {
  private MemrefEffects() {}

  /**
   * Returns the accesses of the start of a transfer, whose memrefs are a source, a target and a
   * tag, or of a wait, which has just the tag. The tag holds the transfer's state, which both
   * change.
   */
  public static Optional<List<MemoryAccess>> ofDma(Op op) {
    List<Value> buffers = new ArrayList<>(op.operands());
    buffers.removeIf(it -> ShapedType.of(it.type(), ShapedType.Kind.MEMREF).isEmpty());
    List<MemoryAccess> accesses = new ArrayList<>();
    if (buffers.size() == 3) {
      accesses.add(MemoryAccess.of(READ, buffers.get(0)));
      accesses.add(MemoryAccess.of(WRITE, buffers.get(1)));
    } else if (buffers.size() != 1) {
      return Optional.empty();
    }
    Value tag = buffers.get(buffers.size() - 1);
    accesses.add(MemoryAccess.of(READ, tag));
    accesses.add(MemoryAccess.of(WRITE, tag));
    return Optional.of(List.copyOf(accesses));
  }

  /** A reallocation copies what its source holds, before it frees it. */
  static List<MemoryAccess> ofRealloc(Op op, List<MemoryAccess> stated) {
    List<MemoryAccess> accesses = new ArrayList<>(List.of(MemoryAccess.of(READ, op.operand(0))));
    accesses.addAll(stated);
    accesses.add(MemoryAccess.of(WRITE, op.result(0)));
    return List.copyOf(accesses);
  }
}
