package dev.settle.tensorflow;

import dev.settle.graph.Dialects;
import dev.settle.graph.InputException;
import dev.settle.graph.OpGraph;
import dev.settle.graph.mlir.MlirReader;
import dev.settle.io.InputFiles;
import dev.settle.tensorflow.registry.OpRegistry;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/**
 * A file of either kind that Settle reads: MLIR text or a TensorFlow model.
 *
 * @param graph its ops. The graph knows the effects of TensorFlow's ops, also in MLIR.
 * @param model the model, unless the file is MLIR
 */
public record Program(OpGraph graph, Optional<Model> model) {
  /**
   * Reads a file or a SavedModel's folder.
   *
   * @throws InputException if it is unreadable or malformed
   */
  public static Program read(Path path) {
    return read(path, Set.of());
  }

  /**
   * Reads the meta graph with these tags, as {@link Model#read(Path, Set)} does.
   *
   * @throws InputException if the file is unreadable or malformed, or has no such meta graph
   */
  public static Program read(Path path, Set<String> tags) {
    return read(path, tags, Dialects.installed());
  }

  /** Reads as {@link #read(Path, Set)} does, and knows {@code dialects} if the file is MLIR. */
  public static Program read(Path path, Set<String> tags, Dialects dialects) {
    return readLeniently(path, tags, dialects).requireWhole();
  }

  /**
   * Reads as {@link #read(Path, Set, Dialects)} does, but accepts a model with faults of structure,
   * as {@link Model#readLeniently} does.
   */
  public static Program readLeniently(Path path, Set<String> tags, Dialects dialects) {
    Path file = ModelPaths.locate(path);
    byte[] bytes = InputFiles.bytes(file);
    return model(path, file, bytes, tags).orElseGet(() -> ofMlir(bytes, file.toString(), dialects));
  }

  /**
   * Returns what reads each part of a file, as {@link #splitMlir} does. A model is one part.
   *
   * @throws InputException if the file is unreadable, or is a malformed model
   */
  public static List<Supplier<Program>> split(Path path, Set<String> tags, Dialects dialects) {
    Path file = ModelPaths.locate(path);
    byte[] bytes = InputFiles.bytes(file);
    Optional<Program> model = model(path, file, bytes, tags).map(Program::requireWhole);
    return model.isPresent() ? List.of(model::get) : splitMlir(bytes, file.toString(), dialects);
  }

  private Program requireWhole() {
    model.ifPresent(Model::requireWhole);
    return this;
  }

  private static Optional<Program> model(Path path, Path file, byte[] bytes, Set<String> tags) {
    if (isModel(file, bytes)) {
      return Optional.of(of(Model.parse(path, file, bytes, tags)));
    }
    if (!tags.isEmpty()) {
      throw MetaGraphs.untagged(path);
    }
    return Optional.empty();
  }

  /**
   * Reads MLIR text, which messages call {@code fileName}.
   *
   * @throws InputException if it is malformed
   */
  public static Program ofMlir(byte[] utf8, String fileName) {
    return ofMlir(utf8, fileName, Dialects.installed());
  }

  /** Reads MLIR text into a graph that knows {@code dialects}. */
  public static Program ofMlir(byte[] utf8, String fileName, Dialects dialects) {
    return withEffects(MlirReader.read(utf8, fileName, dialects));
  }

  /**
   * Returns what reads each part of MLIR text between {@code // -----} lines. Asking for a part
   * that is malformed throws an {@link InputException}.
   */
  public static List<Supplier<Program>> splitMlir(byte[] utf8, String fileName, Dialects dialects) {
    return MlirReader.split(utf8, fileName).stream()
        .<Supplier<Program>>map(part -> () -> withEffects(part.read(dialects)))
        .toList();
  }

  private static Program withEffects(OpGraph graph) {
    OpRegistry.installEffects(graph);
    return new Program(graph, Optional.empty());
  }

  /** Returns the program of a model that has been read. */
  public static Program of(Model model) {
    return new Program(model.graph(), Optional.of(model));
  }

  /** The content decides. The name only picks the reader that says what is wrong with the rest. */
  private static boolean isModel(Path file, byte[] bytes) {
    String name = file.toString();
    if (!ModelFile.isText(bytes)) {
      return !name.endsWith(".mlir") && !name.endsWith(".mlirbc");
    }
    return TextModel.formatOf(bytes).isPresent()
        || ModelFile.isJson(bytes)
        || name.endsWith(".pbtxt")
        || name.endsWith(".pb");
  }

  /** Returns the number of ops in MLIR, or of nodes in a model. */
  public int size() {
    return model.isPresent() ? model.get().nodeCount() : graph.vertexSet().size();
  }
}
