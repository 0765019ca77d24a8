import dev.settle.graph.mlir.MlirReader;
import dev.settle.sharding.ShardingPrediction;
import dev.settle.sharding.cost.Collective;
import dev.settle.sharding.program.OpInstance;
import dev.settle.sharding.program.Row;
import java.nio.file.Path;

/** Predicts the collectives of many files in one JVM, and prints them as TSV for run.py. */
final class PrintCollectives {
  private PrintCollectives() {}

  public static void main(String[] files) {
    System.out.println("input\tkind\taxes\tbytes\tfunction\tvalue");
    for (String file : files) {
      ShardingPrediction prediction = ShardingPrediction.of(MlirReader.read(Path.of(file)));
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
}
