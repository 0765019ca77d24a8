import dev.settle.jit.AutoClustering;
import dev.settle.jit.ClusterTable;
import dev.settle.jit.ClusteredBody;
import dev.settle.jit.JitOptions;
import dev.settle.placer.Cluster;
import dev.settle.placer.Placement;
import dev.settle.placer.Placer;
import dev.settle.placer.PlacerOptions;
import dev.settle.tensorflow.Model;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/**
 * Places and clusters many graphs in one process, for {@code agreement.py}. Each line of the given
 * file has an output, a graph, a cluster, soft placement (on or off), the level and both size
 * limits, separated by tabs.
 */
public final class ClusterAll {
  private ClusterAll() {}

  public static void main(String[] args) throws IOException {
    for (String line : Files.readAllLines(Path.of(args[0]))) {
      String[] job = line.split("\t", -1);
      Placement placement =
          Placer.place(
              Model.readLeniently(Path.of(job[1])),
              Cluster.parse(job[2]),
              PlacerOptions.DEFAULT.withSoft(job[3].equals("on")));
      JitOptions options =
          new JitOptions(
              JitOptions.Level.valueOf(job[4].toUpperCase(Locale.ROOT)),
              Integer.parseInt(job[5]),
              Integer.parseInt(job[6]));
      AutoClustering clustering = AutoClustering.predict(placement, options);
      List<ClusteredBody> main = List.of(clustering.main());
      try (Writer out = Files.newBufferedWriter(Path.of(job[0]))) {
        if (clustering.hasErrors(main)) {
          out.write("ERROR\n");
        } else {
          ClusterTable.of(clustering, main).writeTsv(out);
        }
      }
    }
  }
}
