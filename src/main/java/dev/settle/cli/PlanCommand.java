package dev.settle.cli;

import dev.settle.graph.InputException;
import dev.settle.io.Escapes;
import dev.settle.planning.InfeasiblePlanException;
import dev.settle.planning.NoPlanException;
import dev.settle.planning.Planner;
import dev.settle.planning.Problem;
import dev.settle.planning.external.ExecPlanner;
import dev.settle.planning.formats.Workload;
import dev.settle.planning.run.Limit;
import dev.settle.planning.run.Methods;
import dev.settle.planning.run.Outcome;
import dev.settle.planning.run.ResultJson;
import dev.settle.planning.run.ResultText;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The {@code plan} command. */
@Command(
    name = "plan",
    description = "Find a good placement, with a proven lower bound.",
    footer = {
      "",
      "Examples:",
      "  settle plan examples/planning/encoder.json --objective max-load -o split.json",
      "  settle plan examples/towers.pb --devices examples/cluster.json \\",
      "    --objective makespan -o planned.pb --trace trace.json"
    })
final class PlanCommand implements Subcommand {
  @Mixin private ProblemOptions problem = new ProblemOptions();

  @Option(
      names = "--method",
      paramLabel = "M",
      description =
          "auto (default), one-device, random, greedy, tensorflow, heft, cpop, m-topo, m-etf, dp,"
              + " dp-linear, branch-and-bound, search, a planner on SETTLE_CLASSPATH, or"
              + " 'exec:COMMAND' for a method in any language.")
  private String method = "auto";

  @Option(
      names = "--time-limit",
      paramLabel = "T",
      description = "How long to plan for, such as 500ms or 2m (default 10s).")
  private @Nullable String timeLimit;

  @Option(
      names = "--iterations",
      paramLabel = "N",
      description = "Try N moves in place of a time limit: a seed then gives one plan anywhere.")
  private @Nullable Long iterations;

  @Option(
      names = "--exec-timeout",
      paramLabel = "T",
      description =
          "Stop an exec method as hung after T (default: the time limit, a tenth more and 5s; or 60s and 1ms an iteration).")
  private @Nullable String execTimeout;

  @Option(names = "--seed", paramLabel = "N", description = "The seed of all chance (default 0).")
  private long seed;

  @Option(names = "--threads", paramLabel = "N", description = "Search on N cores (default all).")
  private int threads = Runtime.getRuntime().availableProcessors();

  @Option(
      names = {"-o", "--output"},
      paramLabel = "OUT",
      description =
          "Write the split or, for a model, a copy with devices set (a split if OUT ends in .json).")
  private @Nullable Path output;

  @Option(names = "--format", paramLabel = "F", description = "text (default), tsv or json.")
  private Format format = Format.TEXT;

  @Mixin private Stats stats = new Stats();

  @Override
  public List<Format> formats() {
    return List.of(Format.TEXT, Format.TSV, Format.JSON);
  }

  @Override
  public Status run(Console console) {
    Planner planner = planner(console);
    Limit limit = limit();
    Limit.requireThreads(threads, "--threads");
    if (output != null) {
      problem.requireApart(output);
    }
    Workload workload = stats.reading(problem::read);
    Outcome outcome;
    try {
      outcome =
          stats.solving(() -> Outcome.of(workload.problem(), planner, limit.start(seed, threads)));
    } catch (NoPlanException none) {
      String reason = "method " + planner.name() + " has no plan: " + none.getMessage();
      console.message("settle: " + Escapes.terminal(reason));
      return Status.FINDINGS;
    } catch (InfeasiblePlanException broken) {
      complainOfInfeasible(broken.getMessage(), console);
      return Status.FINDINGS;
    }
    print(workload, outcome, console);
    write(workload, outcome, console);
    stats.time("methodMs", outcome.methodTime());
    stats.time("boundMs", outcome.boundTime());
    stats.count("ops", workload.problem().taskCount());
    stats.print(console);
    return outcome.score().feasible() ? Status.SUCCESS : Status.FINDINGS;
  }

  private Planner planner(Console console) {
    Planner planner = Methods.load().named(method);
    if (planner instanceof ExecPlanner command) {
      ExecPlanner heard = command.withProgress(line -> console.message(Escapes.terminal(line)));
      return execTimeout == null
          ? heard
          : heard.withTimeout(Limit.Time.parse(execTimeout, "--exec-timeout").length());
    }
    if (execTimeout != null) {
      throw new InputException("--exec-timeout", "is for a method such as 'exec:COMMAND'");
    }
    return planner;
  }

  private Limit limit() {
    if (iterations == null) {
      return timeLimit == null ? Limit.DEFAULT : Limit.Time.parse(timeLimit, "--time-limit");
    }
    if (timeLimit != null) {
      throw new InputException("--iterations", "takes the place of --time-limit; give only one");
    }
    if (iterations < 0) {
      throw new InputException("--iterations", "cannot be negative");
    }
    return new Limit.Iterations(iterations);
  }

  private void print(Workload workload, Outcome outcome, Console console) {
    switch (format) {
      case JSON -> ResultJson.of(workload, outcome).lines().forEach(console::result);
      case TSV -> printRows(workload, outcome, console);
      default -> ResultText.of(workload, outcome).forEach(console::result);
    }
    if (format == Format.TEXT && output == null && outcome.score().feasible()) {
      console.result("");
      console.result("Add -o OUT to write the plan, or --format tsv for each node's device.");
    }
  }

  private static void printRows(Workload workload, Outcome outcome, Console console) {
    Problem problem = workload.problem();
    for (int task : outcome.plan().order()) {
      String device = problem.device(outcome.plan().device(task)).name();
      console.result(Escapes.tsv(problem.task(task).name()) + "\t" + Escapes.tsv(device));
    }
    workload
        .devicesOutside(outcome.plan())
        .forEach((node, device) -> console.result(Escapes.tsv(node) + "\t" + Escapes.tsv(device)));
  }

  /** Only text for a person has room for advice in the result. */
  private void printAdvice(List<String> lines, Console console) {
    if (format == Format.TEXT && !lines.isEmpty()) {
      console.result("");
    }
    lines.stream()
        .map(Escapes::terminal)
        .forEach(format == Format.TEXT ? console::result : console::message);
  }

  private void write(Workload workload, Outcome outcome, Console console) {
    if (!outcome.score().feasible()) {
      complainOfInfeasible(outcome.score().violations().get(0).message(), console);
    } else if (output != null) {
      workload.write(outcome.plan(), output);
      printAdvice(workload.howToLoad(output), console);
    }
    problem.writeTrace(workload.problem(), outcome.score(), console);
  }

  private void complainOfInfeasible(@Nullable String reason, Console console) {
    String consequence = output == null ? "" : ", so it is not written";
    console.complain("the plan is infeasible" + consequence + ": " + reason);
  }
}
