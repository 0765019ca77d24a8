package dev.settle.tensorflow.shape;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Solution;
import dev.settle.dataflow.Solver;
import dev.settle.dataflow.analyses.Shapes;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Type;
import dev.settle.graph.Value;
import dev.settle.graph.shape.ShapeRules;
import dev.settle.lattice.shape.PartialShape;
import dev.settle.lattice.shape.TensorFact;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.eclipse.collections.api.list.primitive.ImmutableLongList;
import org.eclipse.collections.impl.list.mutable.primitive.LongArrayList;
import org.jspecify.annotations.Nullable;

/**
 * The shapes of a model's tensors, once those of some inputs are given. What is known is exact, and
 * the rest is unknown.
 *
 * <p>A function's tensors may differ from call to call, so each question names the {@code calls}
 * that lead to the tensor: the ops that call, branch or loop, innermost last. The outer ones may be
 * left out, and the answer is then what holds for all of them. An instance is for one thread, and
 * describes the graph as it was when the shapes were inferred.
 */
public final class TensorShapes {
  private final Analysis<TensorFact> analysis;
  private final Solution solution;
  private final int depth;
  private final Map<Value, Map<List<Op>, TensorFact>> byCalls = new HashMap<>();
  private @Nullable Solution lists;

  TensorShapes(OpGraph graph, Map<Value, PartialShape> inputs, int depth) {
    Map<Value, TensorFact> given = new HashMap<>();
    inputs.forEach((input, shape) -> given.put(input, TensorFact.of(shape)));
    this.analysis = Shapes.forward(given);
    this.solution = new Solver().withContext(depth).solve(graph, analysis);
    this.depth = depth;
  }

  /** Infers the shapes of the runs in which each of {@code inputs} is fed a tensor of its shape. */
  public static TensorShapes infer(OpGraph graph, Map<Value, PartialShape> inputs) {
    return new TensorShapes(graph, inputs, ContextDepth.affordable(graph));
  }

  /** Returns the shape of a tensor. Where no run computes it, that is what the file declares. */
  public PartialShape shape(List<Op> calls, Value tensor) {
    return fact(calls, tensor).shape();
  }

  /** Returns the shape of the variable behind a resource handle or a reference. */
  public PartialShape variableShape(List<Op> calls, Value handle) {
    TensorFact fact = fact(calls, handle);
    PartialShape shape = handle.isResource() ? fact.content().shape() : fact.shape();
    return shape.isNone() ? PartialShape.UNRANKED : shape;
  }

  /**
   * Returns the size of a tensor whose shape is known and whose elements have a fixed width. That
   * of a {@code TensorList} is the size of all its items.
   */
  public OptionalLong bytes(List<Op> calls, Value tensor) {
    if (tensor.type().isControl()) {
      return OptionalLong.of(0);
    }
    TensorFact fact = fact(calls, tensor);
    if (!ListElements.mayBeList(tensor) || fact.length() == PartialShape.UNKNOWN) {
      return TensorSizes.bytes(tensor.type().element(), fact.shape());
    }
    if (lists == null) {
      lists = new Solver().solve(solution.graph(), ListElements.ANALYSIS);
    }
    PartialShape items = fact.content().shape().inserting(0, fact.length());
    Optional<Type> element = lists.get(ListElements.ANALYSIS, tensor).value();
    return element.isPresent() ? TensorSizes.bytes(element.get(), items) : OptionalLong.empty();
  }

  /** Returns the integer that a tensor of one element is in every run. A truth value is 0 or 1. */
  public OptionalLong integer(List<Op> calls, Value tensor) {
    long value = fact(calls, tensor).value();
    return value == PartialShape.UNKNOWN ? OptionalLong.empty() : OptionalLong.of(value);
  }

  /** Returns the elements of a small tensor of integers, if they are the same in every run. */
  public Optional<ImmutableLongList> integers(List<Op> calls, Value tensor) {
    TensorFact fact = fact(calls, tensor);
    return fact.isConstant()
        ? Optional.of(LongArrayList.newListWith(fact.values()).toImmutable())
        : Optional.empty();
  }

  /** Returns all that is known of a tensor, such as the length and the items of a list. */
  public TensorFact fact(List<Op> calls, Value tensor) {
    List<Op> innermost = calls.subList(Math.max(0, calls.size() - depth), calls.size());
    TensorFact fact =
        innermost.isEmpty()
            ? solution.get(analysis, tensor)
            : byCalls.computeIfAbsent(tensor, this::bySuffix).get(innermost);
    if (fact == null) {
      fact = solution.get(analysis, tensor);
    }
    return fact.isNone() ? TensorFact.of(ShapeRules.declared(tensor.type())) : fact;
  }

  /** Joins a tensor's facts over the contexts that end in the same calls. */
  private Map<List<Op>, TensorFact> bySuffix(Value tensor) {
    Map<List<Op>, TensorFact> joined = new HashMap<>();
    solution
        .byContext(analysis, tensor)
        .forEach(
            (calls, fact) -> {
              for (int from = 0; from < calls.size(); from++) {
                joined.merge(calls.subList(from, calls.size()), fact, TensorFact::join);
              }
            });
    return joined;
  }
}
