package dev.settle.sharding.program;

import dev.settle.graph.Func;
import dev.settle.graph.Op;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One copy of a function: the entry function, or a callee as one chain of calls reaches it. */
public final class CallPath {
  private final @Nullable CallPath caller;
  private final @Nullable Op call;
  private final int position;
  private final Func function;
  private @Nullable String text;

  CallPath(@Nullable CallPath caller, @Nullable Op call, int position, Func function) {
    this.caller = caller;
    this.call = call;
    this.position = position;
    this.function = function;
  }

  /** Returns the function that this is a copy of. */
  public Func function() {
    return function;
  }

  /** Returns the copy that calls this one, or nothing for the entry function. */
  public Optional<CallPath> caller() {
    return Optional.ofNullable(caller);
  }

  /** Returns the call, or nothing for the entry function. */
  public Optional<Op> call() {
    return Optional.ofNullable(call);
  }

  /** Returns text such as {@code main/2:relu}: {@code @relu} at the third call of {@code @main}. */
  @Override
  public String toString() {
    if (text == null) {
      Deque<String> steps = new ArrayDeque<>();
      for (CallPath path = this; path != null; path = path.caller) {
        String name = path.function.name();
        steps.push(path.caller == null ? name : path.position + ":" + name);
      }
      text = String.join("/", steps);
    }
    return text;
  }
}
