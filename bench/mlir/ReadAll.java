import static java.nio.charset.StandardCharsets.UTF_8;

import dev.settle.graph.InputException;
import dev.settle.graph.OpGraph;
import dev.settle.graph.mlir.MlirPrinter;
import dev.settle.graph.mlir.MlirReader;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/**
 * Reads many files in one JVM, and prints each in custom and in generic form. Each line of standard
 * input is a file and an output prefix, with a tab between. The results are {@code PREFIX.custom}
 * and {@code PREFIX.generic}, and what went wrong is in {@code PREFIX.error}.
 */
final class ReadAll {
  private ReadAll() {}

  public static void main(String[] args) throws IOException {
    BufferedReader jobs = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line : jobs.lines().toList()) {
      String[] job = line.split("\t", -1);
      Path error = Path.of(job[1] + ".error");
      try {
        printBothWays(Path.of(job[0]), job[1]);
      } catch (InputException refusal) {
        Files.writeString(error, "refused\t" + refusal.getMessage().replace(job[0] + ":", ""));
      } catch (RuntimeException | LinkageError | StackOverflowError crash) {
        List<StackTraceElement> top = Arrays.stream(crash.getStackTrace()).limit(4).toList();
        Files.writeString(error, "crashed\t" + crash + " at " + top);
      }
    }
  }

  private static void printBothWays(Path file, String prefix) throws IOException {
    OpGraph graph = MlirReader.read(file);
    String custom = MlirPrinter.print(graph);
    Files.writeString(Path.of(prefix + ".custom"), custom);
    Files.writeString(
        Path.of(prefix + ".generic"), MlirPrinter.print(graph, MlirPrinter.Option.GENERIC));
    MlirReader.read(custom.getBytes(UTF_8), "its own output");
  }
}
