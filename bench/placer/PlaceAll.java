import dev.settle.placer.Cluster;
import dev.settle.placer.Placement;
import dev.settle.placer.PlacementTable;
import dev.settle.placer.Placer;
import dev.settle.placer.PlacerOptions;
import dev.settle.tensorflow.Model;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Places many graphs in one process, for {@code agreement.py}. Each line of the given file has an
 * output, a graph, a cluster, soft placement (on or off) and the passes, separated by tabs.
 */
public final class PlaceAll {
  private PlaceAll() {}

  public static void main(String[] args) throws IOException {
    for (String line : Files.readAllLines(Path.of(args[0]))) {
      String[] job = line.split("\t", -1);
      PlacerOptions options =
          PlacerOptions.DEFAULT
              .withSoft(job[3].equals("on"))
              .withInline(job[4].equals("inline"))
              .withBodies(job[4].equals("run"));
      Placement placement =
          Placer.place(Model.readLeniently(Path.of(job[1])), Cluster.parse(job[2]), options);
      try (Writer out = Files.newBufferedWriter(Path.of(job[0]))) {
        if (placement.hasErrors()) {
          out.write("ERROR\t" + String.join("\t", placement.diagnostics().get(0).nodes()) + "\n");
        } else {
          PlacementTable.of(placement, placement.bodies()).writeTsv(out);
        }
      }
    }
  }
}
