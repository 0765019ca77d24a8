import dev.settle.placer.Cluster;
import dev.settle.placer.PlacerOptions;
import dev.settle.placer.check.Check;
import dev.settle.placer.fix.Fixer;
import dev.settle.placer.fix.Repair;
import dev.settle.tensorflow.Model;
import dev.settle.tensorflow.ModelWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Checks and fixes many models in one process, for {@code agreement.py}. Each line of the given
 * file has a model, a cluster and an output. Each line printed has whether check finds an error,
 * the number of edits, whether the search was exhaustive, and the codes of the incurable errors.
 */
public final class FixAll {
  private FixAll() {}

  public static void main(String[] args) throws IOException {
    for (String line : Files.readAllLines(Path.of(args[0]))) {
      String[] job = line.split("\t", -1);
      Model model = Model.readLeniently(Path.of(job[0]));
      Cluster cluster = Cluster.parse(job[1]);
      boolean hasErrors = Check.run(model, cluster, PlacerOptions.DEFAULT).hasErrors();
      Repair repair = Fixer.fix(model, cluster, PlacerOptions.DEFAULT, List.of());
      if (repair.isSound()) {
        ModelWriter.write(model, Path.of(job[2]));
      }
      String codes =
          repair.incurable().stream()
              .map(error -> error.code().id())
              .distinct()
              .collect(Collectors.joining(","));
      System.out.printf(
          "%s\t%s\t%s\t%s%n", hasErrors, repair.changes().size(), repair.isExhaustive(), codes);
    }
  }
}
