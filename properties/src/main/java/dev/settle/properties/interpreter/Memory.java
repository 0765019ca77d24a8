package dev.settle.properties.interpreter;

import dev.settle.graph.Op;
import dev.settle.graph.ShapedType;
import dev.settle.graph.Value;
import dev.settle.graph.flow.MemoryAccess;
import dev.settle.properties.trace.Buffer;
import dev.settle.properties.trace.Event;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.LongSupplier;
import org.eclipse.collections.api.list.primitive.ImmutableIntList;

/** The buffers of one run. A memref or a handle holds the number of a {@link View}. */
final class Memory {
  private record Address(Buffer buffer, int element) {}

  private final Random random;
  private final List<Event> events;
  private final List<View> views = new ArrayList<>();
  private final Map<Address, Long> contents = new HashMap<>();
  private final Set<Buffer> freed = new HashSet<>();
  private final Map<Object, Long> named = new HashMap<>();
  private int buffers;

  Memory(Random random, List<Event> events) {
    this.random = random;
    this.events = events;
  }

  static boolean isPointer(Value value) {
    return value.isResource() || ShapedType.of(value.type(), ShapedType.Kind.MEMREF).isPresent();
  }

  View view(long pointer) {
    return views.get((int) pointer);
  }

  long pointerTo(View view) {
    views.add(view);
    return views.size() - 1L;
  }

  /** Makes a buffer of a value's type, whose dynamic sizes {@code dynamic} gives in turn. */
  long make(Value origin, LongSupplier dynamic) {
    List<Long> sizes = new ArrayList<>();
    ShapedType.of(origin.type(), ShapedType.Kind.MEMREF)
        .ifPresent(
            type ->
                type.sizes()
                    .forEach(
                        size ->
                            sizes.add(size == ShapedType.DYNAMIC ? dynamic.getAsLong() : size)));
    return pointerTo(View.dense(new Buffer(origin, buffers++), sizes));
  }

  /** Makes a buffer that comes from unseen code. */
  long makeUnseen(Value origin) {
    return make(origin, () -> 1 + random.nextInt(4));
  }

  /** Returns the one buffer of a name, such as that of a global or a shared variable. */
  long named(Object name, Value origin) {
    return named.computeIfAbsent(name, unused -> makeUnseen(origin));
  }

  /** Records an access to all of a view. */
  void touch(MemoryAccess.Kind kind, Value through, Op op, View view) {
    record(kind, through, op, view, view.elements());
    if (kind == MemoryAccess.Kind.FREE) {
      freed.add(view.buffer());
    }
  }

  /** Reads elements. One that nothing has written holds any number. */
  List<Long> read(Op op, Value through, View view, ImmutableIntList elements) {
    record(MemoryAccess.Kind.READ, through, op, view, elements);
    List<Long> numbers = new ArrayList<>();
    for (int element : elements.toArray()) {
      Address address = new Address(view.buffer(), element);
      numbers.add(contents.computeIfAbsent(address, unused -> ValuePool.anyNumber(random)));
    }
    return numbers;
  }

  void write(Op op, Value through, View view, ImmutableIntList elements, List<Long> numbers) {
    Execution.stopUnless(elements.size() == numbers.size());
    record(MemoryAccess.Kind.WRITE, through, op, view, elements);
    elements.forEachWithIndex(
        (element, i) -> contents.put(new Address(view.buffer(), element), numbers.get(i)));
  }

  /** Lets code that is not in the graph read or overwrite some of the buffers that it is given. */
  void expose(Op op, List<Long> operands) {
    for (int i = 0; i < operands.size(); i++) {
      if (isPointer(op.operand(i)) && random.nextBoolean()) {
        View view = view(operands.get(i));
        if (random.nextBoolean()) {
          read(op, op.operand(i), view, view.elements());
        } else {
          List<Long> junk =
              Collections.nCopies(view.elements().size(), ValuePool.anyNumber(random));
          write(op, op.operand(i), view, view.elements(), junk);
        }
      }
    }
  }

  private void record(
      MemoryAccess.Kind kind, Value through, Op op, View view, ImmutableIntList elements) {
    Execution.stopUnless(!freed.contains(view.buffer()));
    events.add(new Event.Accessed(op, kind, through, view.buffer(), elements));
  }
}
