package dev.settle.tensorflow;

import dev.settle.graph.InputException;
import dev.settle.graph.OpGraph;
import dev.settle.graph.mlir.MlirReader;
import dev.settle.io.InputFiles;
import dev.settle.tensorflow.registry.OpRegistry;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;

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
    Path file = ModelPaths.locate(path);
    byte[] bytes = InputFiles.bytes(file);
    if (isModel(file, bytes)) {
      return of(Model.parse(path, file, bytes, tags).requireWhole());
    }
    if (!tags.isEmpty()) {
      throw MetaGraphs.untagged(path);
    }
    return ofMlir(bytes, file.toString());
  }

  /**
   * Reads MLIR text, which messages call {@code fileName}.
   *
   * @throws InputException if it is malformed
   */
  public static Program ofMlir(byte[] utf8, String fileName) {
    OpGraph graph = MlirReader.read(utf8, fileName);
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
