package dev.settle.planning.sweep;

import dev.settle.graph.InputException;
import dev.settle.io.Advice;
import dev.settle.io.Version;
import dev.settle.planning.InfeasiblePlanException;
import dev.settle.planning.NoPlanException;
import dev.settle.planning.formats.Goal;
import dev.settle.planning.formats.Workload;
import dev.settle.planning.run.Outcome;
import dev.settle.planning.run.Workloads;
import dev.settle.planning.sweep.Row.Status;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;

/** One cell of an experiment's grid. */
final class Trial {
  static final String SPLITS = "splits";

  private static final int LONGEST_STEM = 80;
  private static final int HASH_DIGITS = 16;

  /** The name of its files, which changes whenever its result could. */
  final String fileName;

  private final GraphInput input;
  private final Goal goal;
  private final Method method;
  private final long seed;

  private record Found(Workload workload, Outcome outcome, double seconds) {}

  Trial(GraphInput input, Goal goal, Method method, long seed) {
    this.input = input;
    this.goal = goal;
    this.method = method;
    this.seed = seed;
    String graph = String.valueOf(input.file().getFileName()).replaceFirst("\\.\\w+$", "");
    String words = String.join(".", graph, goal.name(), method.name(), Long.toString(seed));
    String stem = words.replaceAll("[^\\w.-]|^[.-]", "_");
    String workLimit = method.limit() + " on " + method.threads();
    String hash =
        Digest.of(
            List.of(
                input.graph(),
                input.cluster(),
                input.hash(),
                words,
                workLimit,
                method.code(input, goal, seed)));
    fileName =
        stem.substring(0, Math.min(stem.length(), LONGEST_STEM))
            + "."
            + hash.substring(0, HASH_DIGITS)
            + ".json";
  }

  /**
   * Plans, and writes a feasible plan's split below {@code folder}. Only that writing can throw.
   */
  Row run(Path folder) {
    Found found;
    try {
      found = plan();
    } catch (InputException | NoPlanException failure) {
      return row(Status.FAILED, Optional.empty(), String.valueOf(failure.getMessage()));
    } catch (InfeasiblePlanException broken) {
      return row(Status.INFEASIBLE, Optional.empty(), String.valueOf(broken.getMessage()));
    } catch (CancellationException interrupted) {
      throw interrupted;
    } catch (OutOfMemoryError full) {
      return row(Status.FAILED, Optional.empty(), Advice.OUT_OF_MEMORY);
    } catch (RuntimeException fault) {
      return row(Status.FAILED, Optional.empty(), fault.toString());
    }
    if (!found.outcome().score().feasible()) {
      return row(
          Status.INFEASIBLE,
          Optional.of(found),
          found.outcome().score().violations().get(0).message());
    }
    found.workload().writeSplit(found.outcome().plan(), folder.resolve(SPLITS).resolve(fileName));
    return row(Status.OK, Optional.of(found), "");
  }

  private Found plan() {
    Workload workload = Workloads.read(input.file(), input.tags(), goal, input.setting());
    long start = System.nanoTime();
    Outcome outcome =
        Outcome.of(
            workload.problem(),
            method.planner(workload, input, goal, seed),
            method.limit().start(seed, method.threads()));
    return new Found(workload, outcome, Math.round((System.nanoTime() - start) / 1e6) / 1e3);
  }

  private Row row(Status status, Optional<Found> found, String message) {
    Optional<Outcome> outcome = found.map(Found::outcome);
    Optional<Outcome> feasible = outcome.filter(any -> status == Status.OK);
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
        outcome.map(Outcome::lowerBound).orElse(null),
        feasible.map(plan -> plan.gap().orElseThrow()).orElse(null),
        found.map(Found::seconds).orElse(0.0),
        found.map(run -> run.workload().costs().origin().toString()).orElse(""),
        feasible.isPresent() ? SPLITS + "/" + fileName : "",
        message,
        input.hash(),
        Version.NUMBER,
        Row.FORMAT);
  }
}
