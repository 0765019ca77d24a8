package dev.settle.planning.models;

import dev.settle.graph.InputException;
import dev.settle.graph.Type;
import dev.settle.graph.Value;
import dev.settle.tensorflow.Model;
import dev.settle.tensorflow.Node;
import dev.settle.tensorflow.TensorName;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.primitive.LongLists;
import org.eclipse.collections.api.list.primitive.ImmutableLongList;
import org.eclipse.collections.api.list.primitive.MutableLongList;
import org.tensorflow.proto.TensorShapeProto.Dim;

/** The shapes of a step's inputs, with each open dimension bound. */
final class InputShapes {
  /** What stands in for an open dimension other than the batch, and for a loop's unknown length. */
  static final long ASSUMED_LENGTH = 128;

  /** The whole shape of each input whose rank is known. */
  final Map<Value, ImmutableLongList> bound = new LinkedHashMap<>();

  /** Those of the shapes that the step gives whole. */
  final Map<Value, ImmutableLongList> given;

  /** The inputs that took {@link #ASSUMED_LENGTH}, each as {@code name=1x128x8}. */
  final List<String> assumed = new ArrayList<>();

  private final Model model;
  private final Map<String, Value> inputs;
  private OptionalLong batch = OptionalLong.empty();

  /**
   * Binds the inputs. A shape that a profile has {@code recorded} comes after what the step gives.
   *
   * @throws InputException if the step has a shape for no input, or one that the input cannot take
   */
  InputShapes(Model model, Endpoints endpoints, Step step, Map<Value, ImmutableLongList> recorded) {
    this.model = model;
    inputs = endpoints.inputs();
    step.shapes().forEach((name, sizes) -> bindGiven(name, LongLists.immutable.ofAll(sizes)));
    given = Map.copyOf(bound);
    OptionalLong asked = step.batch().isPresent() ? step.batch() : batch;
    long size = asked.orElse(1);
    inputs.forEach(
        (name, value) -> {
          ImmutableLongList seen = recorded.get(value);
          if (seen != null && !bound.containsKey(value)) {
            bindRecorded(value, seen, asked);
          } else if (!bound.containsKey(value)) {
            declared(value).ifPresent(shape -> bindOpen(name, value, shape, size));
          }
        });
  }

  /** Returns a name for each input whose rank is not known. */
  List<String> unranked() {
    Set<Value> seen = new HashSet<>(bound.keySet());
    return inputs.entrySet().stream()
        .filter(input -> seen.add(input.getValue()))
        .map(Map.Entry::getKey)
        .toList();
  }

  /** Returns the batch size, unless every input fixes its own. */
  OptionalLong batch() {
    return batch;
  }

  private void bindGiven(String name, ImmutableLongList sizes) {
    TensorName tensor = TensorName.parse(name);
    Value value =
        inputs.getOrDefault(name, tensor.output() == 0 ? inputs.get(tensor.node()) : null);
    if (value == null) {
      String wayOn = inputs.isEmpty() ? "it has no inputs" : Endpoints.choose(inputs.keySet());
      throw new InputException(model.path(), "the step has no input '" + name + "'; " + wayOn);
    }
    Optional<ImmutableLongList> declared = declared(value);
    if (declared.isPresent() && !fits(sizes, declared.get())) {
      throw new InputException(
          model.path(),
          "input '%s' has the shape %s, which cannot be %s"
              .formatted(name, describe(declared.get()), describe(sizes)));
    }
    if (bound.put(value, sizes) != null) {
      throw new InputException("shape of " + name, "is given twice, under two names");
    }
    if (batch.isEmpty() && declared.map(shape -> shape.get(0) < 0).orElse(true)) {
      batch = OptionalLong.of(sizes.get(0));
    }
  }

  private void bindRecorded(Value value, ImmutableLongList recorded, OptionalLong asked) {
    MutableLongList sizes = recorded.toList();
    if (isFirstOpen(value)) {
      sizes.set(0, asked.orElse(recorded.get(0)));
      batch = batch.isPresent() ? batch : OptionalLong.of(sizes.get(0));
    }
    bound.put(value, sizes.toImmutable());
  }

  /** Returns whether a shape is one that an input can take, and tells more than it declares. */
  static boolean canBind(Value input, ImmutableLongList sizes) {
    return sizes.notEmpty()
        && sizes.min() > 0
        && declared(input).map(own -> fits(sizes, own) && !sizes.equals(own)).orElse(true);
  }

  /** Returns whether the model leaves the first dimension of a node's output open. */
  static boolean isFirstOpen(Value value) {
    return declared(value).map(shape -> shape.notEmpty() && shape.get(0) < 0).orElse(true);
  }

  private static boolean fits(ImmutableLongList sizes, ImmutableLongList declared) {
    return sizes.size() == declared.size()
        && IntStream.range(0, sizes.size())
            .allMatch(axis -> declared.get(axis) < 0 || declared.get(axis) == sizes.get(axis));
  }

  private void bindOpen(String name, Value value, ImmutableLongList declared, long batchSize) {
    MutableLongList sizes = declared.toList();
    if (sizes.notEmpty() && sizes.get(0) < 0) {
      sizes.set(0, batchSize);
      batch = OptionalLong.of(batchSize);
    }
    ImmutableLongList whole =
        sizes
            .collectLong(size -> size < 0 ? ASSUMED_LENGTH : size, LongLists.mutable.empty())
            .toImmutable();
    if (!whole.equals(sizes)) {
      assumed.add(name + "=" + describe(whole));
    }
    bound.put(value, whole);
  }

  /** In old graphs a {@code shape} with no dimensions may be any, so it tells nothing. */
  private static Optional<ImmutableLongList> declared(Value value) {
    if (value.type() instanceof Type.Tensor tensor && tensor.shape() != null) {
      return Optional.of(tensor.shape());
    }
    return Node.of(value.owner())
        .attribute("shape")
        .map(shape -> shape.getShape().getDimList())
        .filter(sizes -> !sizes.isEmpty())
        .map(sizes -> LongLists.immutable.ofAll(sizes.stream().mapToLong(Dim::getSize)));
  }

  private static String describe(ImmutableLongList shape) {
    return shape.isEmpty()
        ? "of a scalar"
        : shape.collect(size -> size < 0 ? "?" : Long.toString(size)).makeString("x");
  }
}
