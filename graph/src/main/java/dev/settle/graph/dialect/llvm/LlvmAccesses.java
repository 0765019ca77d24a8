package dev.settle.graph.dialect.llvm;

import static dev.settle.graph.flow.MemoryAccess.Kind.READ;
import static dev.settle.graph.flow.MemoryAccess.Kind.WRITE;

import dev.settle.graph.Attributes;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.flow.MemoryAccess;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What LLVM's ops do to memory, where their definitions do not say. */
final class LlvmAccesses {
  /** The {@code ordering} above which an access synchronizes with other threads. */
  private static final long UNORDERED = 1;

  private static final List<MemoryAccess> ANYTHING =
      List.of(new MemoryAccess(READ, Optional.empty()), new MemoryAccess(WRITE, Optional.empty()));

  private LlvmAccesses() {}

  /** Returns the accesses of {@code op}, of which {@code defined} are in its definition. */
  static Optional<List<MemoryAccess>> of(Op op, Optional<List<MemoryAccess>> defined) {
    Optional<List<MemoryAccess>> own = own(op);
    Optional<List<MemoryAccess>> accesses = own.isPresent() ? own : defined;
    return isOrdered(op) ? accesses.map(LlvmAccesses::withAnything) : accesses;
  }

  private static Optional<List<MemoryAccess>> own(Op op) {
    return switch (op.name()) {
      case "llvm.load",
          "llvm.intr.masked.load",
          "llvm.intr.masked.gather",
          "llvm.intr.masked.expandload",
          "llvm.intr.vp.load",
          "llvm.intr.experimental.vp.strided.load",
          "llvm.intr.matrix.column.major.load" ->
          through(op, 0, READ);
      case "llvm.store",
          "llvm.intr.masked.store",
          "llvm.intr.masked.scatter",
          "llvm.intr.masked.compressstore",
          "llvm.intr.vp.store",
          "llvm.intr.experimental.vp.strided.store",
          "llvm.intr.matrix.column.major.store" ->
          through(op, 1, WRITE);
      case "llvm.atomicrmw", "llvm.cmpxchg" ->
          through(op, 0, READ, WRITE).map(LlvmAccesses::withAnything);
      case "llvm.inline_asm" -> Optional.of(touchesMemory(op) ? ANYTHING : List.of());
      case LlvmDialect.RETURN -> Optional.of(endsInitializer(op) ? ANYTHING : List.of());
      case LlvmDialect.FUNC,
          "llvm.intr.vscale",
          "llvm.intr.matrix.multiply",
          "llvm.intr.matrix.transpose" ->
          Optional.of(List.of());
      default -> Optional.empty();
    };
  }

  private static Optional<List<MemoryAccess>> through(
      Op op, int pointer, MemoryAccess.Kind... kinds) {
    if (pointer >= op.operandCount()) {
      return Optional.empty();
    }
    MemoryAccess[] accesses = new MemoryAccess[kinds.length];
    for (int i = 0; i < kinds.length; i++) {
      accesses[i] = MemoryAccess.of(kinds[i], op.operand(pointer));
    }
    return Optional.of(List.of(accesses));
  }

  /** No other access may move past a volatile or an atomic one, so it counts as touching all. */
  private static boolean isOrdered(Op op) {
    Attributes attributes = op.attributes();
    return attributes.has("volatile_")
        || attributes.isTrue("isVolatile")
        || attributes.integer("ordering").orElse(0) > UNORDERED;
  }

  private static List<MemoryAccess> withAnything(List<MemoryAccess> accesses) {
    return Stream.concat(accesses.stream(), ANYTHING.stream()).distinct().toList();
  }

  /** A star among the constraints marks an operand that is in memory. */
  private static boolean touchesMemory(Op assembly) {
    String constraints = assembly.attributes().text("constraints").orElse("");
    return assembly.attributes().has("has_side_effects")
        || constraints.contains("*")
        || constraints.contains("{memory}");
  }

  private static boolean endsInitializer(Op exit) {
    return exit.parent().flatMap(Func::of).isEmpty();
  }
}
