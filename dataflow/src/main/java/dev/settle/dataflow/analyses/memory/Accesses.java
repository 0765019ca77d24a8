package dev.settle.dataflow.analyses.memory;

import dev.settle.graph.Op;
import dev.settle.graph.ShapedType;
import dev.settle.graph.Trait;
import dev.settle.graph.Type;
import dev.settle.graph.Value;
import dev.settle.graph.flow.DialectFlow;
import dev.settle.graph.flow.Effects;
import dev.settle.graph.flow.MemoryAccess;
import dev.settle.graph.flow.MemoryAccess.Kind;
import dev.settle.graph.handle.HandleSource;
import dev.settle.graph.handle.Handles;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What ops do to memrefs, resources and references, which are all called handles here. */
final class Accesses {
  private Accesses() {}

  static boolean isMemref(Value value) {
    return value.type() instanceof Type.Named named && named.text().startsWith("memref<");
  }

  static boolean isHandle(Value value) {
    return isMemref(value) || Handles.isHandle(value);
  }

  /** Returns what an op itself does. An access with no target may be to any memory. */
  static List<MemoryAccess> of(Op op) {
    return stated(op).map(Accesses::toHandles).orElseGet(() -> byEffects(op));
  }

  /** Returns whether {@link #of} knows what an op does, and does not just assume the worst. */
  static boolean areKnown(Op op) {
    return stated(op).isPresent() || Effects.of(op) != Effects.UNKNOWN;
  }

  private static Optional<List<MemoryAccess>> stated(Op op) {
    return op.kind().dialect(DialectFlow.class).flatMap(dialect -> dialect.accesses(op));
  }

  /** A tensor is no memory, and a raw pointer may point into any. */
  private static List<MemoryAccess> toHandles(List<MemoryAccess> stated) {
    List<MemoryAccess> accesses = new ArrayList<>(stated.size());
    for (MemoryAccess access : stated) {
      if (access.target().filter(target -> !isHandle(target)).isEmpty()) {
        accesses.add(access);
      } else if (ShapedType.of(access.target().get().type()).isEmpty()) {
        accesses.add(new MemoryAccess(access.kind(), Optional.empty()));
      }
    }
    return accesses;
  }

  private static List<MemoryAccess> byEffects(Op op) {
    Effects effects = Effects.of(op);
    List<MemoryAccess> accesses = new ArrayList<>();
    for (Value operand : op.operands()) {
      if (isHandle(operand) && effects.compareTo(Effects.READ) >= 0) {
        accesses.add(MemoryAccess.of(Kind.READ, operand));
        if (effects.areObservable()) {
          accesses.add(MemoryAccess.of(Kind.WRITE, operand));
        }
      } else if (Handles.isReference(operand) && givesContents(op)) {
        accesses.add(MemoryAccess.of(Kind.READ, operand));
      }
    }
    if (effects == Effects.UNKNOWN || (effects == Effects.WRITE && accesses.isEmpty())) {
      accesses.add(new MemoryAccess(Kind.WRITE, Optional.empty()));
    }
    return accesses;
  }

  private static boolean givesContents(Op op) {
    return op.has(Trait.IDENTITY) && op.resultCount() > 0 && !isHandle(op.result(0));
  }

  /** Returns the operands or results through which an op makes one kind of access. */
  static List<Value> targets(Op op, Kind kind) {
    return of(op).stream()
        .filter(access -> access.kind() == kind)
        .flatMap(access -> access.target().stream())
        .distinct()
        .toList();
  }

  /** Returns whether a value is a memref that its op has just allocated. */
  static boolean isAllocation(Value value) {
    return isMemref(value) && Handles.source(value) instanceof HandleSource.Fresh;
  }
}
