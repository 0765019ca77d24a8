package dev.settle.dataflow;

import dev.settle.graph.Op;
import dev.settle.graph.Value;
import dev.settle.graph.flow.Guard;
import dev.settle.graph.fold.Condition;
import dev.settle.graph.fold.Copies;
import dev.settle.graph.fold.Relation;
import java.util.Optional;

/**
 * What a {@link Refinement} starts from: a test that has passed, and the facts that the {@linkplain
 * Condition#sources sources} of the guard's condition have where it is tested.
 *
 * @param <T> the type of a fact
 */
public interface GuardInputs<T> {
  /**
   * Returns the test: the guard's own, or one of its parts. The tested value is no {@linkplain
   * Copies copy}. {@link Relation#of} tells which comparison holds.
   */
  Guard.Test test();

  /** Returns the fact of a source, and top for any other value. */
  T get(Value source);

  /** Is {@link #get(Value)} in an analysis that this one is {@link Analysis#reading}. */
  <U> U get(Analysis<U> other, Value source);

  /**
   * Returns the op that defines a value, if the value is a source. These are the ops that a
   * refinement may look at: {@link Solution#update} asks it again when one of them is edited.
   */
  Optional<Op> definingOp(Value source);
}
