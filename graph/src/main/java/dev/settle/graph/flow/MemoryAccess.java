package dev.settle.graph.flow;

import dev.settle.graph.Value;
import java.util.List;
import java.util.Optional;

/**
 * One thing that an op does to memory.
 *
 * @param target the operand or result that points to the memory, or empty if it may be any memory
 */
public record MemoryAccess(Kind kind, Optional<Value> target) {
  /** What is done. */
  public enum Kind {
    READ,
    WRITE,
    ALLOCATE,
    FREE
  }

  /** Returns an access to the memory that {@code target} points to. */
  public static MemoryAccess of(Kind kind, Value target) {
    return new MemoryAccess(kind, Optional.of(target));
  }

  /** Returns the effects of an op that makes these accesses and does nothing else. */
  public static Effects summary(List<MemoryAccess> accesses) {
    Effects all = Effects.NONE;
    for (int i = 0; i < accesses.size(); i++) {
      MemoryAccess access = accesses.get(i);
      // Filling a buffer that the op itself makes is part of making it.
      boolean isOwn =
          accesses.size() > 1
              && access.target.isPresent()
              && accesses.contains(new MemoryAccess(Kind.ALLOCATE, access.target));
      all = all.and(isOwn ? Effects.ALLOCATE : access.effects());
    }
    return all;
  }

  private Effects effects() {
    return switch (kind) {
      case ALLOCATE -> Effects.ALLOCATE;
      case READ -> Effects.READ;
      case WRITE, FREE -> target.isPresent() ? Effects.WRITE : Effects.UNKNOWN;
    };
  }
}
