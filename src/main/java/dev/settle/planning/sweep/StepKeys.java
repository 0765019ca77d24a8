package dev.settle.planning.sweep;

import dev.settle.graph.InputException;
import dev.settle.planning.formats.Json;
import dev.settle.planning.models.Step;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Reads the keys of an experiment that say what one step of a model is. */
final class StepKeys {
  private static final List<String> KEYS = List.of("signature", "fetch", "batch", "shape");

  private StepKeys() {}

  /** Returns whether an object has any of the keys. */
  static boolean areIn(Json object) {
    return KEYS.stream().anyMatch(object::has);
  }

  /** Reads a graph's step. A key that its entry lacks comes from the experiment's top level. */
  static Step read(Json entry, Json root) {
    Step step = Step.DEFAULT;
    Optional<Json> signature = find("signature", entry, root);
    if (signature.isPresent()) {
      step = step.withSignature(signature.get().text());
    }
    for (Json fetch : find("fetch", entry, root).map(Json::list).orElse(List.of())) {
      step = step.withFetch(fetch.text());
    }
    Optional<Json> batch = find("batch", entry, root);
    if (batch.isPresent()) {
      Step before = step;
      long size = batch.get().count();
      step = checked(batch.get(), () -> before.withBatch(size));
    }
    Optional<Json> shapes = find("shape", entry, root);
    for (String input : shapes.map(Json::keys).orElse(List.of())) {
      Step before = step;
      Json shape = shapes.orElseThrow().get(input);
      String text = shape.text();
      step = checked(shape, () -> before.withShape(input, text));
    }
    return step;
  }

  private static Optional<Json> find(String key, Json entry, Json root) {
    return entry.isObject() && entry.has(key) ? entry.find(key) : root.find(key);
  }

  /** Adds the place in the file to a refusal. */
  private static Step checked(Json value, Supplier<Step> change) {
    try {
      return change.get();
    } catch (InputException bad) {
      throw value.error(String.valueOf(bad.getMessage()));
    }
  }
}
