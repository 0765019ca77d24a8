package dev.settle.planning.models;

import dev.settle.graph.InputException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One step of a model: what runs, and on inputs of what size. A plan's value is that of one step.
 *
 * @param signature the signature to run. The default is {@code serving_default}, or else the first
 *     by name that takes an input. A model with none runs all but saving, restoring and
 *     initialising.
 * @param fetches nodes or tensors of the main graph, which take the place of a signature's outputs
 * @param batch the first dimension of each input that leaves it open
 * @param shapes the whole shapes of inputs, each by its key in the signature or its node's name
 */
public record Step(
    Optional<String> signature,
    List<String> fetches,
    OptionalLong batch,
    SortedMap<String, List<Long>> shapes) {
  /** The model's default signature, on a batch of 1. */
  public static final Step DEFAULT =
      new Step(Optional.empty(), List.of(), OptionalLong.empty(), new TreeMap<>());

  private static final Pattern SHAPE = Pattern.compile("\\d{1,18}(\\s*[xX,]\\s*\\d{1,18})*");

  /**
   * Copies the collections.
   *
   * @throws InputException if the batch or a dimension is less than 1
   */
  public Step {
    fetches = List.copyOf(fetches);
    shapes = Collections.unmodifiableSortedMap(new TreeMap<>(shapes));
    if (batch.orElse(1) < 1) {
      throw new InputException("batch", "must be at least 1");
    }
    shapes.forEach(
        (input, shape) -> {
          if (shape.stream().anyMatch(size -> size < 1)) {
            throw new InputException("shape of " + input, "each dimension must be at least 1");
          }
        });
  }

  /** Returns this step with another signature. */
  public Step withSignature(String name) {
    return new Step(Optional.of(name), fetches, batch, shapes);
  }

  /** Returns this step with one more fetch: {@code node} or {@code node:1}. */
  public Step withFetch(String name) {
    List<String> more = Stream.concat(fetches.stream(), Stream.of(name)).toList();
    return new Step(signature, more, batch, shapes);
  }

  /** Returns this step with another batch size. */
  public Step withBatch(long size) {
    return new Step(signature, fetches, OptionalLong.of(size), shapes);
  }

  /**
   * Returns this step with the shape of one more input, such as {@code 8x224x224x3}.
   *
   * @throws InputException if the shape is malformed, or the input already has one
   */
  public Step withShape(String input, String shape) {
    if (!SHAPE.matcher(shape.strip()).matches()) {
      throw new InputException(
          "shape of " + input, "'" + shape + "' is not a list of sizes such as 8x224x224x3");
    }
    SortedMap<String, List<Long>> more = new TreeMap<>(shapes);
    List<Long> sizes =
        Arrays.stream(shape.split("[xX,]")).map(String::strip).map(Long::valueOf).toList();
    if (more.put(input, sizes) != null) {
      throw new InputException("shape of " + input, "is given twice");
    }
    return new Step(signature, fetches, batch, more);
  }
}
