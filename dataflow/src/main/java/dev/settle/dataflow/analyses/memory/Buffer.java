package dev.settle.dataflow.analyses.memory;

import dev.settle.dataflow.analyses.Variable;
import dev.settle.graph.Value;
import java.util.Optional;

/**
 * A memref's buffer or a resource variable. One of these stands for all that its op allocates.
 *
 * @param variable empty for {@link #UNKNOWN}
 * @param isHandedOn whether one allocation may still be in use when the next is made
 */
public record Buffer(Optional<Variable> variable, Sharing sharing, boolean isHandedOn) {
  /** Which other handles may reach a buffer. */
  public enum Sharing {
    /** The program allocates it, and every handle to it is known. */
    PRIVATE,
    /** The program allocates it, and unseen code may keep a handle to it. */
    EXPOSED,
    /** It is a global or a resource variable, which outlasts a call. */
    GLOBAL,
    /** It is a memref that an entry point gets, and may be any other such, or a global. */
    ARGUMENT,
    /** It may be any buffer that is not private. */
    UNKNOWN
  }

  /** What a handle of unknown origin points to. */
  public static final Buffer UNKNOWN = new Buffer(Optional.empty(), Sharing.UNKNOWN, true);

  /** Returns whether the two may be the same memory. */
  public boolean mayAlias(Buffer other) {
    if (key().equals(other.key())) {
      return true;
    }
    if (sharing == Sharing.PRIVATE || other.sharing == Sharing.PRIVATE) {
      return false;
    }
    if (sharing == Sharing.UNKNOWN || other.sharing == Sharing.UNKNOWN) {
      return true;
    }
    return (mayBeAnother() || other.mayBeAnother()) && !isAllocated() && !other.isAllocated();
  }

  /** Returns whether this may be a buffer that also has another name. */
  boolean mayBeAnother() {
    return sharing == Sharing.ARGUMENT || sharing == Sharing.UNKNOWN;
  }

  boolean isAllocated() {
    return sharing == Sharing.PRIVATE || sharing == Sharing.EXPOSED;
  }

  /** Returns this with no device, since two spellings of a device may mean one. */
  Buffer key() {
    if (variable.orElse(null) instanceof Variable.Shared shared && !shared.device().isEmpty()) {
      Variable anywhere = new Variable.Shared(shared.container(), shared.sharedName(), "");
      return new Buffer(Optional.of(anywhere), sharing, isHandedOn);
    }
    return this;
  }

  /** Returns the value as which the buffer first appears, unless it is known by a name. */
  Optional<Value> origin() {
    return variable.orElse(null) instanceof Variable.Unique unique
        ? Optional.of(unique.origin())
        : Optional.empty();
  }

  @Override
  public String toString() {
    return variable.map(Variable::name).orElse("*");
  }
}
