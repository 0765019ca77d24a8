import dev.settle.placer.Cluster;
import dev.settle.placer.Diagnostic;
import dev.settle.placer.Edit;
import dev.settle.placer.Journal;
import dev.settle.placer.PlacerOptions;
import dev.settle.placer.check.Check;
import dev.settle.placer.fix.Fixer;
import dev.settle.placer.fix.Move;
import dev.settle.placer.fix.Repair;
import dev.settle.tensorflow.Model;
import dev.settle.tensorflow.ModelWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Follows the advice of {@code check} on many models in one process, for {@code advice.py}. Each
 * line of the given file has a model, a cluster and a folder. The folder gets the model after the
 * edits of its first error ({@code first}) and of all ({@code all}), and after {@code fix --map
 * =GPU:1} ({@code moved}). Each line printed has the number of errors, whether fix cures them, and
 * whether check names its edits.
 */
public final class FollowAll {
  private static final PlacerOptions OPTIONS = PlacerOptions.DEFAULT;
  private static final Move TO_SECOND_GPU = Move.parse("=GPU:1");

  private FollowAll() {}

  public static void main(String[] args) throws IOException {
    for (String line : Files.readAllLines(Path.of(args[0]))) {
      String[] job = line.split("\t", -1);
      follow(Path.of(job[0]), Cluster.parse(job[1]), Path.of(job[2]));
    }
  }

  private static void follow(Path file, Cluster cluster, Path folder) {
    Model model = Model.readLeniently(file);
    List<Diagnostic> findings = Check.run(model, cluster, OPTIONS).problems();
    List<Diagnostic> errors = findings.stream().filter(Diagnostic::isError).toList();
    Journal journal = new Journal(model);
    if (!errors.isEmpty()) {
      errors.get(0).fix().edits().forEach(journal::apply);
      ModelWriter.write(model, folder.resolve("first-" + file.getFileName()));
      editsOf(errors).forEach(journal::apply);
      ModelWriter.write(model, folder.resolve("all-" + file.getFileName()));
    }
    journal.undo();

    Repair repair = Fixer.fix(model, cluster, OPTIONS, List.of());
    Set<Edit> made = new HashSet<>();
    repair.changes().forEach(change -> made.add(change.edit()));
    boolean isSame = editsOf(findings).containsAll(made) && made.containsAll(editsOf(errors));
    System.out.printf("%s\t%s\t%s%n", errors.size(), repair.isSound(), isSame);

    Model fresh = Model.readLeniently(file);
    if (cluster.has(TO_SECOND_GPU.to())
        && Fixer.fix(fresh, cluster, OPTIONS, List.of(TO_SECOND_GPU)).isSound()) {
      ModelWriter.write(fresh, folder.resolve("moved-" + file.getFileName()));
    }
  }

  private static Set<Edit> editsOf(List<Diagnostic> findings) {
    Set<Edit> edits = new HashSet<>();
    findings.forEach(finding -> edits.addAll(finding.fix().edits()));
    return edits;
  }
}
