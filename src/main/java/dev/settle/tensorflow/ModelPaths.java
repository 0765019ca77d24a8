package dev.settle.tensorflow;

import dev.settle.graph.InputException;
import dev.settle.io.Advice;
import dev.settle.io.InputFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds a model's file, and says what a path is that only lies near a model. */
final class ModelPaths {
  private static final List<String> SAVED_MODEL_NAMES =
      List.of("saved_model.pb", "saved_model.pbtxt");

  private ModelPaths() {}

  /** Returns the file to read for {@code path}, which may be a SavedModel's folder. */
  static Path locate(Path path) {
    if (Files.isDirectory(path)) {
      return savedModelIn(path).orElseThrow(() -> new InputException(path, describeFolder(path)));
    }
    if (!Files.exists(path) && Files.exists(Path.of(path + ".index"))) {
      throw new InputException(path, "is the prefix of a checkpoint; " + Advice.FIND_GRAPH);
    }
    return path;
  }

  static boolean isSavedModelFile(Path file) {
    return SAVED_MODEL_NAMES.contains(nameOf(file));
  }

  /** Says what a file that is no model is, for the kinds that have no mark but their name. */
  static Optional<String> describeByName(Path file) {
    String name = nameOf(file);
    if (name.matches(".*\\.data-\\d+-of-\\d+")) {
      return Optional.of("holds the weights of a checkpoint; " + Advice.FIND_GRAPH);
    }
    if (name.equals("keras_metadata.pb") || name.equals("fingerprint.pb")) {
      return Optional.of("is a part of a SavedModel that has no graph; give its folder");
    }
    if (name.endsWith(".xplane.pb")) {
      return Optional.of("is a profile; give it to plan or score as --profile, with its model");
    }
    return Optional.empty();
  }

  private static Optional<Path> savedModelIn(Path folder) {
    return SAVED_MODEL_NAMES.stream().map(folder::resolve).filter(Files::exists).findFirst();
  }

  private static String describeFolder(Path folder) {
    List<Path> entries;
    try (Stream<Path> listed = Files.list(folder)) {
      entries = listed.sorted().toList();
    } catch (IOException failure) {
      return InputFiles.reason(failure);
    }
    String problem = "is a folder but no SavedModel: it has no saved_model.pb or saved_model.pbtxt";
    for (Path entry : entries) {
      if (savedModelIn(entry).isPresent() || nameOf(entry).endsWith(".meta")) {
        return problem + "; give a model inside it, such as " + entry;
      }
    }
    if (entries.stream().anyMatch(entry -> nameOf(entry).endsWith(".index"))) {
      return problem + ", only a checkpoint; " + Advice.FIND_GRAPH;
    }
    if (entries.stream().anyMatch(entry -> nameOf(entry).endsWith(".weights.h5"))) {
      return problem + ", only a Keras model; " + Advice.EXPORT_KERAS;
    }
    return problem;
  }

  private static String nameOf(Path file) {
    return String.valueOf(file.getFileName());
  }
}
