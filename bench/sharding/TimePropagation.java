import dev.settle.graph.OpGraph;
import dev.settle.graph.mlir.MlirReader;
import dev.settle.sharding.program.Program;
import dev.settle.sharding.propagation.Propagation;
import java.nio.file.Path;

/** Prints the seconds that a fresh JVM takes to read, to prepare and to propagate one program. */
public final class TimePropagation {
  private TimePropagation() {}

  public static void main(String[] arguments) {
    long start = System.nanoTime();
    OpGraph graph = MlirReader.read(Path.of(arguments[0]));
    long read = System.nanoTime();
    Program program = Program.of(graph, Program.Options.AS_COMPILED);
    long prepared = System.nanoTime();
    Propagation.run(program);
    long done = System.nanoTime();
    System.out.println(
        (read - start) / 1e9 + " " + (prepared - read) / 1e9 + " " + (done - prepared) / 1e9);
  }
}
