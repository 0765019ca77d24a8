package dev.settle.planning;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.settle.Corpus;
import dev.settle.graph.InputException;
import dev.settle.io.InputFiles;
import dev.settle.placer.Cluster;
import dev.settle.placer.PlacerOptions;
import dev.settle.planning.formats.Goal;
import dev.settle.planning.formats.Json;
import dev.settle.planning.formats.JsonGraph;
import dev.settle.planning.formats.ProblemFile;
import dev.settle.planning.formats.Workload;
import dev.settle.planning.models.Setting;
import dev.settle.planning.run.Methods;
import dev.settle.planning.run.Outcome;
import dev.settle.planning.run.Workloads;
import dev.settle.planning.score.Scorer;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** A problem that is written and read back is the same problem, to the last bit. */
class ProblemFileTest {
  private static final Path FILE = Path.of("problem.json");
  private static final List<Planner> METHODS = Methods.load().all();

  @Property(tries = 80, seed = "17")
  void everyMethodFindsTheSamePlanAndBound(@ForAll long seed, @ForAll Objective objective) {
    Problem original = SmallProblems.of(seed, objective);
    Json json = Json.parse(FILE, ProblemFile.of(original).toLine());
    Problem copy = JsonGraph.of(json, FILE, Goal.of(objective)).problem();

    assertEquals(facts(original), facts(copy));
    for (Planner method : METHODS) {
      assertEquals(outcome(original, method), outcome(copy, method), method.name());
    }
  }

  @TestFactory
  Stream<DynamicTest> oneFileHoldsAnExampleUnderEveryObjective() {
    Path examples = Path.of("../examples/planning");
    return Stream.of("encoder.json", "branches.json", "experts.json", "lstm", "gpt.mlir", "loop.pb")
        .map(name -> roundTrip(examples.resolve(name)));
  }

  @TestFactory
  Stream<DynamicTest> oneFileHoldsAGraphOfTheCorpusUnderEveryObjective() {
    Path research = Corpus.path("research");
    Stream<Path> graphs =
        InputFiles.text(research.resolve("reference.tsv"))
            .lines()
            .skip(1)
            .map(row -> research.resolve(row.substring(0, row.indexOf('\t'))))
            .distinct();
    Stream<Path> models =
        Stream.of("lstm_v1_infer.pb", "lstm_keras_train.pb")
            .map(Corpus.path("placer/cases/models")::resolve);
    return Stream.concat(graphs, models).map(ProblemFileTest::roundTrip);
  }

  private static DynamicTest roundTrip(Path graph) {
    return dynamicTest(graph.toString(), () -> assertRoundTrip(graph));
  }

  private static void assertRoundTrip(Path graph) {
    Function<Objective, Workload> original =
        Workloads.open(graph, Set.of(), Goal.of(Objective.LATENCY), setting(graph));
    Objective top = graph.endsWith("lstm") ? Objective.MAKESPAN : Objective.LATENCY;
    StringWriter text = new StringWriter();
    ProblemFile.of(top, original).write(text);
    Json json = Json.parse(FILE, text.toString());

    for (Objective objective : Objective.values()) {
      Workload expected = original.apply(objective);
      Workload actual = JsonGraph.of(json, FILE, Goal.of(objective));
      assertEquals(facts(expected.problem()), facts(actual.problem()), objective.toString());
      assertEquals(caveats(expected), caveats(actual));
    }
  }

  private static Optional<Setting> setting(Path graph) {
    if (Json.isNameOf(graph)) {
      return Optional.empty();
    }
    Optional<Path> profile =
        Optional.of(graph.resolveSibling("loop.profile.pb"))
            .filter(any -> graph.endsWith("loop.pb"));
    return Optional.of(new Setting(Cluster.parse("cpu=1,gpu=2"), PlacerOptions.DEFAULT, profile));
  }

  private static List<Object> caveats(Workload workload) {
    return List.of(workload.costs(), workload.step(), workload.numbered(), workload.namesOutside());
  }

  /** Lists all that a method can ask of a problem, but for its name, and the score of a plan. */
  private static List<Object> facts(Problem problem) {
    List<Object> facts = new ArrayList<>(problem.tensors());
    facts.addAll(problem.edges());
    facts.add(problem.followsOrder());
    facts.add(orFailure(problem, problem::tensorFlowPlacement));
    for (int device = 0; device < problem.deviceCount(); device++) {
      facts.add(List.of(problem.device(device), problem.kind(device)));
      for (int other = 0; other < problem.deviceCount(); other++) {
        facts.add(problem.link(device, other));
      }
    }
    int[] devices = new int[problem.taskCount()];
    for (int task = 0; task < problem.taskCount(); task++) {
      facts.add(List.of(problem.task(task), problem.group(task)));
      for (int device = 0; device < problem.deviceCount(); device++) {
        facts.add(List.of(problem.time(task, device), problem.supports(task, device)));
      }
      devices[task] = problem.group(task) % problem.deviceCount();
    }
    facts.add(Scorer.score(problem, Plan.of(problem, devices)));
    return facts;
  }

  private static Object outcome(Problem problem, Planner method) {
    return orFailure(
        problem,
        () -> {
          Outcome outcome = Outcome.of(problem, method, Budget.ofIterations(200));
          return List.of(outcome.plan(), outcome.score(), outcome.lowerBound());
        });
  }

  private static Object orFailure(Problem problem, Supplier<Object> result) {
    try {
      return result.get();
    } catch (NoPlanException | InputException failure) {
      return failure.getMessage().replace(problem.name() + ": ", "");
    }
  }
}
