package dev.settle.properties.interpreter;

import dev.settle.graph.Attribute;
import dev.settle.graph.Op;
import dev.settle.graph.ShapedType;
import dev.settle.graph.flow.MemoryAccess;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.list.primitive.ImmutableIntList;
import org.jspecify.annotations.Nullable;

/** The ops of {@code memref}, and those on TensorFlow's variables, which hold one number each. */
final class MemoryOps {
  /** Stands in a subview's static lists for an entry that an operand gives. */
  private static final long DYNAMIC = Long.MIN_VALUE;

  private final Memory memory;
  private final Op op;
  private final List<Long> operands;

  private MemoryOps(Memory memory, Op op, List<Long> operands) {
    this.memory = memory;
    this.op = op;
    this.operands = operands;
  }

  /** Returns the op's results, or nothing if it is not known here. */
  static Optional<List<Long>> evaluate(Memory memory, Op op, List<Long> operands) {
    return Optional.ofNullable(new MemoryOps(memory, op, operands).results());
  }

  private @Nullable List<Long> results() {
    return switch (op.name()) {
      case "memref.alloc", "memref.alloca" -> List.of(allocate());
      case "memref.get_global" -> List.of(named("name"));
      case "tf.VarHandleOp" -> List.of(named("container", "shared_name"));
      case "memref.cast", "memref.memory_space_cast", "tf.Identity" -> operands;
      case "memref.subview" -> List.of(subview());
      case "memref.dim" -> List.of(size());
      case "memref.load", "tf.ReadVariableOp" ->
          memory.read(op, op.operand(0), view(0), indexed(0));
      case "memref.store" -> write(1, indexed(1), operands.subList(0, 1));
      case "tf.AssignVariableOp" -> write(0, view(0).elements(), operands.subList(1, 2));
      case "memref.copy" ->
          write(1, view(1).elements(), memory.read(op, op.operand(0), view(0), view(0).elements()));
      case "memref.dealloc" -> {
        memory.touch(MemoryAccess.Kind.FREE, op.operand(0), op, view(0));
        yield List.of();
      }
      default -> null;
    };
  }

  private View view(int operand) {
    return memory.view(operands.get(operand));
  }

  /** Returns the element that a memref and the indices after it name. */
  private ImmutableIntList indexed(int operand) {
    return IntLists.immutable.of(
        view(operand).element(operands.subList(operand + 1, operands.size())));
  }

  private long allocate() {
    long pointer = memory.make(op.result(0), operands.iterator()::next);
    memory.touch(MemoryAccess.Kind.ALLOCATE, op.result(0), op, memory.view(pointer));
    return pointer;
  }

  /** Each device has variables of its own. */
  private long named(String... attributes) {
    List<?> name = Stream.of(attributes).map(op.attributes()::get).toList();
    return memory.named(List.of(name, op.device().orElse("")), op.result(0));
  }

  private List<Long> write(int target, ImmutableIntList elements, List<Long> numbers) {
    memory.write(op, op.operand(target), view(target), elements, numbers);
    return List.of();
  }

  private long size() {
    List<View.Dimension> dimensions = view(0).dimensions();
    long index = operands.get(1);
    Execution.stopUnless(index >= 0 && index < dimensions.size());
    return dimensions.get((int) index).size();
  }

  private long subview() {
    Iterator<Long> dynamic = operands.listIterator(1);
    List<Long> offsets = mixed("static_offsets", dynamic);
    List<Long> sizes = mixed("static_sizes", dynamic);
    List<Long> steps = mixed("static_strides", dynamic);
    int rank = ShapedType.of(op.result(0).type()).orElseThrow().rank();
    return memory.pointerTo(view(0).slice(offsets, sizes, steps, rank));
  }

  private List<Long> mixed(String attribute, Iterator<Long> dynamic) {
    List<Long> numbers = new ArrayList<>();
    op.attributes()
        .get(attribute, Attribute.IntArray.class)
        .orElseThrow()
        .values()
        .forEach(number -> numbers.add(number == DYNAMIC ? dynamic.next() : number));
    return numbers;
  }
}
