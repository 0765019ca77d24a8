package dev.settle.planning.models;

import dev.settle.graph.Value;
import dev.settle.lattice.shape.PartialShape;
import dev.settle.placer.Placement;
import dev.settle.planning.models.Dependencies.Dependency;
import dev.settle.tensorflow.Model;
import dev.settle.tensorflow.shape.TensorShapes;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.collections.api.list.primitive.ImmutableLongList;

/**
 * A model's ops with their shapes, and the part of them that one step needs. A task is a position
 * in the {@link Expansion}; the problem has only the step's, and numbers them anew.
 */
final class StepGraph {
  final Endpoints endpoints;
  final InputShapes inputs;
  final Expansion expansion;
  final Pruning pruning;
  final Extents extents;

  /** The edges of the whole model, whose ties hold outside the step too. */
  final List<Dependency> dependencies;

  /** The tasks of the step, in the problem's order. */
  final int[] tasks;

  /** Takes the shapes of {@code recorded} for the dimensions that the step leaves open. */
  StepGraph(Placement placement, Step step, Map<Value, ImmutableLongList> recorded) {
    Model model = placement.model();
    endpoints = new Endpoints(model, step);
    inputs = new InputShapes(model, endpoints, step, recorded);
    Map<Value, PartialShape> given = new HashMap<>();
    inputs.bound.forEach((input, shape) -> given.put(input, PartialShape.of(shape.toArray())));
    expansion = new Expansion(placement, TensorShapes.infer(model.graph(), given));
    dependencies = Dependencies.of(expansion);
    pruning = new Pruning(expansion, endpoints);
    tasks = pruning.kept();
    extents = new Extents(expansion, pruning, dependencies);
  }

  /** Returns the number that the problem gives a task, or a negative one if it is outside. */
  int inProblem(int task) {
    return Arrays.binarySearch(tasks, task);
  }
}
