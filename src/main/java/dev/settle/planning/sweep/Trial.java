package dev.settle.planning.sweep;

import dev.settle.graph.InputException;
import dev.settle.io.Advice;
import dev.settle.io.Version;
import dev.settle.planning.Budget;
import dev.settle.planning.InfeasiblePlanException;
import dev.settle.planning.NoPlanException;
import dev.settle.planning.Planner;
import dev.settle.planning.Problem;
import dev.settle.planning.formats.Goal;
import dev.settle.planning.formats.Workload;
import dev.settle.planning.run.LowerBound;
import dev.settle.planning.run.Outcome;
import dev.settle.planning.run.Workloads;
import dev.settle.planning.sweep.Row.Status;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;

/** One cell of an experiment's grid. */
final class Trial {
  private static final int LONGEST_STEM = 80;
  private static final int HASH_DIGITS = 16;

  /** The version of how files are named. It stays, so that a later Settle finds the stored runs. */
  private static final String NAMING = "0.1.0";

  final GraphInput input;
  final Goal goal;
  final Method method;
  final long seed;

  /** The name of its files, which changes with its inputs, its limit and the user's method. */
  private final String fileName;

  Trial(GraphInput input, Goal goal, Method method, long seed) {
    this.input = input;
    this.goal = goal;
    this.method = method;
    this.seed = seed;
    fileName =
        fileName(
            method.name() + "." + seed,
            method.limit() + " on " + method.threads(),
            NAMING + method.source().digest(input, goal, seed));
  }

  /**
   * Names a file by the graph, the objective and {@code label}, and a hash that covers the rest.
   */
  private String fileName(String label, String limit, String code) {
    String graph = String.valueOf(input.file().getFileName()).replaceFirst("\\.\\w+$", "");
    String words = String.join(".", graph, goal.name(), label);
    String stem = words.replaceAll("[^\\w.-]|^[.-]", "_");
    String hash =
        Digest.of(List.of(input.graph(), input.cluster(), input.hash(), words, limit, code));
    return stem.substring(0, Math.min(stem.length(), LONGEST_STEM))
        + "."
        + hash.substring(0, HASH_DIGITS)
        + ".json";
  }

  String runPath() {
    return Folder.RUNS + "/" + fileName;
  }

  String splitPath() {
    return Folder.SPLITS + "/" + fileName;
  }

  /** Returns the name of the bound's file, which is the same for every method and seed. */
  String boundFileName(String costHash) {
    return fileName("bound", method.limit().toString(), costHash);
  }

  Workload readWorkload() {
    return Workloads.read(input.file(), input.tags(), goal, input.setting());
  }

  Budget startBudget() {
    return method.limit().start(seed, method.threads());
  }

  /** Plans, and writes a feasible plan's split. Only writing, or an interrupt, can throw. */
  Row run(Folder folder, SharedBound bound) {
    Attempt attempt = new Attempt();
    Workload workload;
    Outcome outcome;
    try {
      workload = readWorkload();
      outcome = attempt.plan(workload, bound);
    } catch (InputException | NoPlanException failure) {
      return attempt.row(Status.FAILED, Optional.empty(), String.valueOf(failure.getMessage()));
    } catch (InfeasiblePlanException broken) {
      return attempt.row(Status.INFEASIBLE, Optional.empty(), String.valueOf(broken.getMessage()));
    } catch (CancellationException interrupted) {
      throw interrupted;
    } catch (SharedBound.UnwritableException unwritable) {
      throw unwritable.reason;
    } catch (OutOfMemoryError full) {
      return attempt.row(Status.FAILED, Optional.empty(), Advice.OUT_OF_MEMORY);
    } catch (RuntimeException fault) {
      return attempt.row(Status.FAILED, Optional.empty(), fault.toString());
    }
    if (!outcome.score().feasible()) {
      return attempt.row(
          Status.INFEASIBLE, Optional.of(outcome), outcome.score().violations().get(0).message());
    }
    folder.writeSplit(splitPath(), file -> workload.writeSplit(outcome.plan(), file));
    return attempt.row(Status.OK, Optional.of(outcome), "");
  }

  /** How far a run has come, so that the row of one that fails still tells that much. */
  private final class Attempt {
    private String costs = "";
    private String costHash = "";
    private Optional<LowerBound> bound = Optional.empty();
    private Optional<Duration> planningTime = Optional.empty();

    /** The method's clock starts once the bound is there, whichever run proved it. */
    Outcome plan(Workload workload, SharedBound shared) {
      Problem problem = workload.problem();
      costs = workload.costs().origin().toString();
      costHash = CostHash.of(problem);
      LowerBound proven = shared.get(Trial.this, problem, costHash).requireFinite(problem);
      bound = Optional.of(proven);
      Planner planner = method.planner(workload, input, goal, seed);
      long start = System.nanoTime();
      try {
        return Outcome.of(problem, planner, startBudget(), proven);
      } finally {
        planningTime = Optional.of(Duration.ofNanos(System.nanoTime() - start));
      }
    }

    Row row(Status status, Optional<Outcome> outcome, String message) {
      Optional<Outcome> feasible = outcome.filter(any -> status == Status.OK);
      Optional<Duration> boundTime = bound.map(LowerBound::time);
      // Finished splits were made elsewhere, in a time that nobody told us.
      Optional<Duration> methodTime =
          outcome
              .map(Outcome::methodTime)
              .or(() -> planningTime)
              .filter(time -> method.source() instanceof Method.Code);
      return new Row(
          input.graph(),
          input.cluster(),
          goal.name(),
          method.name(),
          seed,
          method.limit().toString(),
          method.threads(),
          status,
          feasible.map(plan -> plan.score().cost()).orElse(null),
          bound.map(LowerBound::value).orElse(null),
          feasible.map(plan -> plan.gap().orElseThrow()).orElse(null),
          seconds(boundTime.orElse(Duration.ZERO).plus(planningTime.orElse(Duration.ZERO))),
          costs,
          feasible.isPresent() ? splitPath() : "",
          message,
          input.hash(),
          Version.NUMBER,
          Row.FORMAT,
          methodTime.map(Trial::seconds).orElse(null),
          boundTime.map(Trial::seconds).orElse(null),
          costHash);
    }
  }

  /** Rounds to microseconds, since a heuristic may take less than a millisecond. */
  private static double seconds(Duration time) {
    return Math.round(time.toNanos() / 1e3) / 1e6;
  }
}
