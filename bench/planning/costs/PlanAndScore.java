import dev.settle.placer.Cluster;
import dev.settle.placer.PlacerOptions;
import dev.settle.planning.Budget;
import dev.settle.planning.Objective;
import dev.settle.planning.Plan;
import dev.settle.planning.models.ModelWorkload;
import dev.settle.planning.models.Setting;
import dev.settle.planning.run.Methods;
import dev.settle.tensorflow.Model;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Does what {@code plan -o} and {@code score} do, many times in one process. Each line of input has
 * a model, a cluster, a profile or nothing, and a planned model, separated by tabs. If a method and
 * a seed follow, the planned model is written. Otherwise its makespan is printed.
 */
public final class PlanAndScore {
  private static final long ITERATIONS = 20_000;

  private PlanAndScore() {}

  public static void main(String[] args) {
    Map<List<String>, ModelWorkload> workloads = new HashMap<>();
    BufferedReader in =
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String line : in.lines().toList()) {
      List<String> job = List.of(line.split("\t", -1));
      ModelWorkload workload = workloads.computeIfAbsent(job.subList(0, 3), PlanAndScore::read);
      Path planned = Path.of(job.get(3));
      if (job.size() == 4) {
        System.out.println(workload.readSplit(planned).score().value().orElseThrow());
      } else {
        Budget budget = Budget.ofIterations(ITERATIONS).withSeed(Long.parseLong(job.get(5)));
        Plan plan = Methods.load().named(job.get(4)).plan(workload.problem(), budget);
        workload.write(plan, planned);
      }
    }
  }

  private static ModelWorkload read(List<String> job) {
    Optional<Path> profile = Optional.of(job.get(2)).filter(name -> !name.isEmpty()).map(Path::of);
    Setting setting = new Setting(Cluster.parse(job.get(1)), PlacerOptions.DEFAULT, profile);
    return new ModelWorkload(Model.read(Path.of(job.get(0))), setting, Objective.MAKESPAN);
  }
}
