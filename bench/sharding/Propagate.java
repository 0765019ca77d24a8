import dev.settle.graph.OpGraph;
import dev.settle.graph.mlir.MlirReader;
import dev.settle.sharding.program.Program;
import dev.settle.sharding.program.Row;
import dev.settle.sharding.propagation.Propagation;
import dev.settle.sharding.propagation.Shardings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Propagates many programs in one JVM. For each NAME.mlir of a folder it writes NAME.settle.tsv,
 * with the columns function, value, sharding, as_compiled and index, or one line with an error.
 */
public final class Propagate {
  private Propagate() {}

  public static void main(String[] arguments) throws IOException {
    try (var files = Files.newDirectoryStream(Path.of(arguments[0]), "*.mlir")) {
      for (Path file : files) {
        String table;
        try {
          table = table(MlirReader.read(file));
        } catch (RuntimeException e) {
          table = "error: " + e + " at " + e.getStackTrace()[0] + "\n";
        }
        Files.writeString(Path.of(file.toString().replaceFirst("mlir$", "settle.tsv")), table);
      }
    }
  }

  private static String table(OpGraph graph) {
    Shardings alone = Propagation.run(Program.of(graph, Program.Options.SHARDY_ONLY));
    Shardings compiled = Propagation.run(Program.of(graph, Program.Options.AS_COMPILED));
    StringBuilder table = new StringBuilder();
    int next = 0;
    for (Row row : alone.program().rows()) {
      String asCompiled = compiled.text(compiled.program().rows().get(next++));
      String index = row.index() < 0 ? "-" : Integer.toString(row.index());
      String path = row.path().toString();
      table.append(String.join("\t", path, row.name(), alone.text(row), asCompiled, index));
      table.append('\n');
    }
    return table.toString();
  }
}
