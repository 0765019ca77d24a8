import dev.settle.graph.OpGraph;
import dev.settle.graph.mlir.MlirReader;
import dev.settle.sharding.ShardingPrediction;
import dev.settle.sharding.cost.Collective;
import dev.settle.sharding.program.OpInstance;
import dev.settle.sharding.program.Row;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;

/** Predicts the collectives of many files in one JVM, and prints them as TSV for run.py. */
final class PrintCollectives {
  private PrintCollectives() {}

  public static void main(String[] files) throws IOException {
    System.out.println("input\tkind\taxes\tbytes\tfunction\tvalue");
    for (String file : files) {
      ShardingPrediction prediction = ShardingPrediction.of(read(file));
      for (Collective collective : prediction.collectives()) {
        OpInstance op = collective.op();
        Row row =
            prediction.program().row(op.resultCount() > 0 ? op.result(0) : collective.value());
        System.out.printf(
            "%s\t%s\t%s\t%s\t%s\t%s%n",
            file,
            collective.kind(),
            collective.axesText(),
            collective.bytes(),
            row.path(),
            row.name());
      }
    }
  }

  private static OpGraph read(String file) throws IOException {
    try (InputStream stored = Files.newInputStream(Path.of(file));
        InputStream text = file.endsWith(".gz") ? new GZIPInputStream(stored) : stored) {
      return MlirReader.read(text.readAllBytes(), file);
    }
  }
}
