package dev.settle.properties.trace;

import dev.settle.graph.Op;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import dev.settle.graph.flow.MemoryAccess;
import java.util.Map;
import org.eclipse.collections.api.list.primitive.ImmutableIntList;

/** One thing that happens in a run. */
public sealed interface Event {
  /**
   * Control is just before an op.
   *
   * @param numbers what each operand holds, but for memrefs, handles and functions
   * @param occurrence as in {@link Defined}
   */
  record Started(Op op, Map<Use, Long> numbers, ImmutableIntList occurrence) implements Event {}

  /** Control is just after an op, whose results are defined. A terminator does not finish. */
  record Finished(Op op) implements Event {}

  /**
   * A value gets a number.
   *
   * @param occurrence the calls and loop iterations that lead here. Two runs that define a value
   *     with equal occurrences do so together, as converged threads would.
   */
  record Defined(Value value, long number, ImmutableIntList occurrence) implements Event {}

  /** A memref or a resource handle comes to point into a buffer. */
  record Bound(Value value, Buffer buffer) implements Event {}

  /**
   * An op allocates, reads, writes or frees a buffer.
   *
   * @param through the operand or result by which it does so
   * @param elements the positions in the buffer that it concerns
   */
  record Accessed(
      Op op, MemoryAccess.Kind kind, Value through, Buffer buffer, ImmutableIntList elements)
      implements Event {}
}
