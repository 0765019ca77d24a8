import static java.nio.charset.StandardCharsets.UTF_8;

import dev.settle.graph.InputException;
import dev.settle.graph.OpGraph;
import dev.settle.graph.mlir.MlirPrinter;
import dev.settle.passes.Pipeline;
import dev.settle.passes.Remark;
import dev.settle.passes.builtin.BuiltinPasses;
import dev.settle.tensorflow.Program;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Does what {@code settle opt} does for many files in one JVM. Each line of standard input is a
 * pipeline, an input and an output, with tabs between. The output's first line is {@code ok} or
 * {@code error}, and the rest is the program or the message.
 */
final class Batch {
  private Batch() {}

  public static void main(String[] args) throws IOException {
    BufferedReader jobs = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line : jobs.lines().toList()) {
      String[] job = line.split("\t", -1);
      Files.writeString(Path.of(job[2]), run(job[0], Path.of(job[1])));
    }
  }

  private static String run(String pipeline, Path input) {
    try {
      OpGraph graph = Program.read(input).graph();
      Pipeline.Outcome outcome = BuiltinPasses.registry().parse(pipeline).run(graph);
      if (!outcome.failed()) {
        return "ok\n" + MlirPrinter.print(graph);
      }
      Remark error = outcome.remarks().get(outcome.remarks().size() - 1);
      return "error\n" + error.lines().get(0).replace(input + ":", "") + "\n";
    } catch (InputException unreadable) {
      return "error\n" + unreadable.getMessage() + "\n";
    }
  }
}
