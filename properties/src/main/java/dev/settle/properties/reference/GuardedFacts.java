package dev.settle.properties.reference;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.DenseAnalysis;
import dev.settle.dataflow.GuardInputs;
import dev.settle.dataflow.Refinement;
import dev.settle.graph.Op;
import dev.settle.graph.Value;
import dev.settle.graph.flow.Guard;
import dev.settle.graph.fold.Condition;
import dev.settle.graph.fold.Copies;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Facts as one more guard narrows them. Nothing is stored, but for the length of one question. */
final class GuardedFacts implements Facts {
  private final Facts outside;
  private final Condition condition;
  private final Map<List<Object>, Object> answers = new HashMap<>();

  GuardedFacts(Facts outside, Condition condition) {
    this.outside = outside;
    this.condition = condition;
  }

  @Override
  @SuppressWarnings("unchecked") // Each answer is a fact of the analysis in its key.
  public <T> T get(Analysis<T> analysis, InContext<Value> value) {
    if (!condition.narrows(value.item())) {
      return outside.get(analysis, value);
    }
    return (T) answers.computeIfAbsent(List.of(analysis, value), key -> narrowed(analysis, value));
  }

  @Override
  public <T> T get(DenseAnalysis<T> analysis, Point point) {
    return outside.get(analysis, point);
  }

  /** Returns the fact that the guard's own edge carries, which may be that of a source's copy. */
  <T> T carried(Analysis<T> analysis, InContext<Value> value) {
    return condition.narrows(Copies.origin(value.item()))
        ? narrowed(analysis, value)
        : outside.get(analysis, value);
  }

  private <T> T narrowed(Analysis<T> analysis, InContext<Value> value) {
    Refinement<T> refinement = analysis.refinement().orElse((unused, fact, guard) -> fact);
    return condition.narrow(
        outside.get(analysis, value),
        (fact, test) -> refinement.apply(value.item(), fact, inputs(analysis, value, test)),
        analysis.lattice()::join);
  }

  private <T> GuardInputs<T> inputs(Analysis<T> analysis, InContext<?> place, Guard.Test test) {
    return new GuardInputs<>() {
      @Override
      public Guard.Test test() {
        return test;
      }

      @Override
      public T get(Value source) {
        return get(analysis, source);
      }

      @Override
      public <U> U get(Analysis<U> other, Value source) {
        return condition.sources().contains(source)
            ? outside.get(other, place.with(source))
            : other.lattice().top();
      }

      @Override
      public Optional<Op> definingOp(Value source) {
        return source.definingOp().filter(op -> condition.sources().contains(source));
      }
    };
  }
}
