import dev.settle.graph.InputException;
import dev.settle.io.OutputFiles;
import dev.settle.placer.Cluster;
import dev.settle.placer.PlacerOptions;
import dev.settle.planning.Budget;
import dev.settle.planning.NoPlanException;
import dev.settle.planning.Objective;
import dev.settle.planning.models.ModelWorkload;
import dev.settle.planning.models.Setting;
import dev.settle.planning.run.Methods;
import dev.settle.planning.run.Outcome;
import dev.settle.planning.run.ResultJson;
import dev.settle.tensorflow.Model;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/**
 * Plans many models in one process, for {@code agreement.py}. Each line of the given file has a
 * model, a cluster, a method, the planned model to write and a file for the result, separated by
 * tabs. A model that gets no plan has the reason in place of a result.
 */
public final class PlanAll {
  private static final long ITERATIONS = 200;

  private PlanAll() {}

  public static void main(String[] args) throws IOException {
    for (String line : Files.readAllLines(Path.of(args[0]))) {
      String[] job = line.split("\t", -1);
      String result;
      try {
        result = plan(Path.of(job[0]), Cluster.parse(job[1]), job[2], Path.of(job[3]));
      } catch (InputException | NoPlanException refusal) {
        result = refusal.getMessage();
      }
      OutputFiles.writeText(Path.of(job[4]), result);
    }
  }

  private static String plan(Path model, Cluster cluster, String method, Path planned) {
    Setting setting = new Setting(cluster, PlacerOptions.DEFAULT, Optional.empty());
    ModelWorkload workload = new ModelWorkload(Model.read(model), setting, Objective.MAKESPAN);
    Budget budget = Budget.ofIterations(ITERATIONS).withThreads(1);
    Outcome outcome = Outcome.of(workload.problem(), Methods.load().named(method), budget);
    workload.write(outcome.plan(), planned);
    return ResultJson.of(workload, outcome);
  }
}
