package dev.settle.sharding.program;

import dev.settle.graph.Func;
import dev.settle.graph.Op;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One copy of a function: the entry function, or a callee as one chain of calls reaches it. */
public final class CallPath {
  private final @Nullable CallPath caller;
  private final int position;
  private final Template template;
  private final @Nullable CallPath[] callees;
  private final int[] lastCopies;
  private @Nullable String text;

  CallPath(Template entry) {
    this(null, -1, entry);
  }

  private CallPath(@Nullable CallPath caller, int position, Template template) {
    this.caller = caller;
    this.position = position;
    this.template = template;
    this.lastCopies = new int[template.locals.size()];
    Arrays.fill(lastCopies, -1);
    this.callees = new CallPath[template.calls.size()];
  }

  Template template() {
    return template;
  }

  /** Returns, by local number, the last value that was made for each local, or -1. */
  int[] lastCopies() {
    return lastCopies;
  }

  /** Returns the copy that the call at a position in this function's text reaches. */
  CallPath callee(int call) {
    CallPath callee = callees[call];
    if (callee == null) {
      callee = new CallPath(this, call, template.calls.get(call).callee());
      callees[call] = callee;
    }
    return callee;
  }

  /** Returns the function that this is a copy of. */
  public Func function() {
    return template.function;
  }

  /** Returns the copy that calls this one, or nothing for the entry function. */
  public Optional<CallPath> caller() {
    return Optional.ofNullable(caller);
  }

  /** Returns the call, or nothing for the entry function. */
  public Optional<Op> call() {
    return caller().map(outer -> outer.template.calls.get(position).op());
  }

  /** Returns text such as {@code main/2:relu}: {@code @relu} at the third call of {@code @main}. */
  @Override
  public String toString() {
    if (text == null) {
      Deque<String> steps = new ArrayDeque<>();
      for (CallPath path = this; path != null; path = path.caller) {
        String name = path.function().name();
        steps.push(path.caller == null ? name : path.position + ":" + name);
      }
      text = String.join("/", steps);
    }
    return text;
  }
}
