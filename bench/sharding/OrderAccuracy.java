import dev.settle.graph.mlir.MlirReader;
import dev.settle.sharding.order.OrderDependence;
import dev.settle.sharding.program.Program;
import dev.settle.sharding.program.Row;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.zip.GZIPInputStream;

/**
 * Scores the values that Settle calls order-dependent against those that the real Shardy changed.
 * It reads the output of {@code shuffles.py}, and prints a line for each program that has any and
 * one for each folder.
 */
public final class OrderAccuracy {
  private record Score(int shardy, int proven, int provenRight, int named, int namedRight) {
    Score plus(Score other) {
      return new Score(
          shardy + other.shardy,
          proven + other.proven,
          provenRight + other.provenRight,
          named + other.named,
          namedRight + other.namedRight);
    }

    @Override
    public String toString() {
      return "Shardy changes %d; proven %d, with %d of those; proven or possible %d, with %d"
          .formatted(shardy, proven, provenRight, named, namedRight);
    }
  }

  private OrderAccuracy() {}

  public static void main(String[] args) throws IOException {
    Map<Path, Set<Row.Key>> changed = new LinkedHashMap<>();
    for (String line : Files.readAllLines(Path.of(args[0]))) {
      String[] fields = line.split("\t", -1);
      Set<Row.Key> keys = changed.computeIfAbsent(Path.of(fields[0]), file -> new HashSet<>());
      if (fields.length > 1) {
        keys.add(new Row.Key(fields[1], fields[2]));
      }
    }
    Map<String, Score> folders = new TreeMap<>();
    for (Map.Entry<Path, Set<Row.Key>> entry : changed.entrySet()) {
      Program program = read(entry.getKey());
      long start = System.nanoTime();
      OrderDependence dependence = OrderDependence.of(program);
      long millis = (System.nanoTime() - start) / 1_000_000;
      Score score = score(dependence, entry.getValue());
      if (score.shardy + score.named > 0 || program.ops().size() > 1000) {
        System.out.printf("%s: %s; %d ms%n", entry.getKey().getFileName(), score, millis);
      }
      folders.merge(String.valueOf(entry.getKey().getParent()), score, Score::plus);
    }
    folders.forEach((folder, score) -> System.out.println(folder + ": " + score));
  }

  private static Score score(OrderDependence dependence, Set<Row.Key> changed) {
    List<Row> proven = dependence.proven();
    List<Row> possible = dependence.possible();
    int right = count(proven, changed);
    int named = proven.size() + possible.size();
    return new Score(changed.size(), proven.size(), right, named, right + count(possible, changed));
  }

  private static int count(List<Row> rows, Set<Row.Key> among) {
    return (int) rows.stream().map(Row::key).filter(among::contains).count();
  }

  private static Program read(Path file) throws IOException {
    try (InputStream raw = Files.newInputStream(file);
        InputStream in = file.toString().endsWith(".gz") ? new GZIPInputStream(raw) : raw) {
      return Program.of(
          MlirReader.read(in.readAllBytes(), file.toString()), Program.Options.SHARDY_ONLY);
    }
  }
}
