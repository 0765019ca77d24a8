package dev.settle.graph.mlir;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.settle.graph.OpGraph;
import dev.settle.graph.Value;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * The sample files. Between them they use every custom form. Each {@code .generic} file is its twin
 * as MLIR or TensorFlow printed it.
 */
final class Fixtures {
  private Fixtures() {}

  static List<String> names() {
    return List.of(
        "arith",
        "arith.generic",
        "attributes",
        "control",
        "control.generic",
        "functional",
        "regions",
        "tensorflow",
        "tensorflow.generic");
  }

  /** Returns the name of every sample that the dialects' tests have, for {@link #text}. */
  static List<String> ofDialects() throws IOException, URISyntaxException {
    Path here = Path.of(Fixtures.class.getResource("arith.mlir").toURI()).getParent();
    try (Stream<Path> files = Files.walk(here.resolveSibling("dialect"))) {
      return files
          .map(file -> here.getParent().relativize(file).toString().replace('\\', '/'))
          .filter(name -> name.endsWith(".mlir") && !name.endsWith(".generic.mlir"))
          .map(name -> "/dev/settle/graph/" + name.substring(0, name.lastIndexOf('.')))
          .sorted()
          .toList();
    }
  }

  static String text(String name) {
    try (InputStream in = Fixtures.class.getResourceAsStream(name + ".mlir")) {
      return new String(Objects.requireNonNull(in, name).readAllBytes(), UTF_8);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /** Prints a graph after numbering its values, so that two spellings of it can be compared. */
  static String anonymous(OpGraph graph) {
    List<Value> values = graph.values();
    for (int i = 0; i < values.size(); i++) {
      values.get(i).setName(i);
    }
    return MlirPrinter.print(graph);
  }
}
