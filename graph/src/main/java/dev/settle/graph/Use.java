package dev.settle.graph;

import dev.settle.lattice.device.DeviceSet;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One operand of an op: the edge from a value to its user. Compared by identity. */
public final class Use {
  private final Op user;
  private final int index;
  private Value value;
  @Nullable Use next;
  private @Nullable Use previous;

  Use(Op user, int index, Value value) {
    this.user = user;
    this.index = index;
    this.value = value;
    link();
  }

  /** Returns the op that reads the value. */
  public Op user() {
    return user;
  }

  /** Returns the position among the user's operands. */
  public int index() {
    return index;
  }

  /** Returns the value that is read. */
  public Value value() {
    return value;
  }

  /** Makes the user read {@code replacement} here instead. */
  public void set(Value replacement) {
    user.graph().requireOwn(replacement);
    user.graph().edits().rewired(this);
    unlink();
    value = replacement;
    link();
    user.graph().edits().rewired(this);
  }

  /** Returns the attributes of the function result that a return gives here, or else none. */
  public Attributes attributes() {
    Optional<Func> function = user.isReturn() ? Func.of(user.block().owner()) : Optional.empty();
    return function.map(f -> f.resultAttributes(index)).orElse(Attributes.EMPTY);
  }

  /** Returns the user's device or, for a return, the device of the function's result. */
  public DeviceSet devices() {
    return user.graph().devicesOfPort(attributes()).orElse(user.devices());
  }

  private void link() {
    previous = null;
    next = value.firstUse;
    if (next != null) {
      next.previous = this;
    }
    value.firstUse = this;
  }

  void unlink() {
    if (previous == null) {
      value.firstUse = next;
    } else {
      previous.next = next;
    }
    if (next != null) {
      next.previous = previous;
    }
  }

  @Override
  public String toString() {
    return value + " -> " + user;
  }
}
