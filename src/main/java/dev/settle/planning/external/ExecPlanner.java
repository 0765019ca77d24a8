package dev.settle.planning.external;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.settle.graph.InputException;
import dev.settle.io.InputFiles;
import dev.settle.planning.Budget;
import dev.settle.planning.InfeasiblePlanException;
import dev.settle.planning.NoPlanException;
import dev.settle.planning.Plan;
import dev.settle.planning.Planner;
import dev.settle.planning.Problem;
import dev.settle.planning.formats.PlacementReader;
import dev.settle.planning.formats.ProblemFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * A method that is a shell command. It gets the problem on standard input and the budget in its
 * environment, prints a placement, and exits with 0. Nothing from the problem enters the command.
 *
 * @param command what {@code /bin/sh} runs
 * @param directory where it runs
 * @param timeout how long it may run before it counts as hung; by default the budget decides
 * @param progress hears each line of its standard error as it comes
 */
public record ExecPlanner(
    String name,
    String command,
    Path directory,
    Optional<Duration> timeout,
    Consumer<String> progress)
    implements Planner {
  /** What a method's name starts with, if the rest is a command. */
  public static final String PREFIX = "exec:";

  /** An interpreter may take seconds to load its libraries, and only then start its own clock. */
  private static final double GRACE_SECONDS = 5;

  private static final double GRACE_SHARE = 0.1;
  private static final double SECONDS_BEFORE_ITERATIONS = 60;
  private static final double SECONDS_FOR_AN_ITERATION = 1e-3;
  private static final int MOST_OUTPUT_MIB = 64;
  private static final int POLL_MILLIS = 10;
  private static final int POLLS_FOR_AN_OBSERVATION = 20;
  private static final int STATUS_OF_SIGNAL = 128;
  private static final int LAST_SIGNAL = 64;
  private static final int MILLIS_FOR_OWN_SIGNAL = 200;

  /**
   * Returns the method that runs a command in the working directory, and is named after it.
   *
   * @throws InputException if the command is blank, or is no text that a shell could get
   */
  public static ExecPlanner of(String command) {
    if (command.isBlank() || command.indexOf('\0') >= 0) {
      throw new InputException(PREFIX, "needs a command, as in 'exec:python3 method.py'");
    }
    String bare = command.strip();
    return new ExecPlanner(PREFIX + bare, bare, Path.of(""), Optional.empty(), line -> {});
  }

  /** Returns this method under another name. */
  public ExecPlanner withName(String name) {
    return new ExecPlanner(name, command, directory, timeout, progress);
  }

  /** Returns this method, run in another directory. */
  public ExecPlanner withDirectory(Path directory) {
    return new ExecPlanner(name, command, directory, timeout, progress);
  }

  /** Returns this method, stopped as hung after {@code timeout}. */
  public ExecPlanner withTimeout(Duration timeout) {
    return new ExecPlanner(name, command, directory, Optional.of(timeout), progress);
  }

  /** Returns this method, with a listener to its standard error. */
  public ExecPlanner withProgress(Consumer<String> progress) {
    return new ExecPlanner(name, command, directory, timeout, progress);
  }

  /**
   * Runs the command. However that ends, its processes and temporary files are gone afterwards.
   *
   * @throws NoPlanException if it hangs, fails, floods its output or prints no placement
   * @throws InfeasiblePlanException if it prints a split that is no whole plan
   * @throws CancellationException if the thread is interrupted
   */
  @Override
  public Plan plan(Problem problem, Budget budget) {
    try (Job job = Job.open()) {
      Path input = job.folder().resolve("problem.json");
      Files.writeString(input, ProblemFile.of(problem).toLine() + "\n");
      Path launcher = Launcher.write(job.folder().resolve("settle"));
      Process process =
          job.start(
              command,
              directory,
              input,
              variables -> {
                variables.put("SETTLE", launcher.toString());
                variables.put("SETTLE_PROBLEM", input.toString());
                variables.put("SETTLE_OBJECTIVE", problem.objective().toString());
                describe(budget, variables);
              });
      Tail errors = new Tail(job.errors(), progress);
      Optional<String> failure = await(job, process, errors, secondsAllowed(budget));
      job.stopProcesses();
      errors.follow(true);
      if (failure.isPresent()) {
        throw failed(job, failure.get());
      }
      return answer(job, problem);
    } catch (IOException failure) {
      throw new NoPlanException("cannot run the command: " + InputFiles.reason(failure));
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw new CancellationException("the method was interrupted");
    }
  }

  private static void describe(Budget budget, Map<String, String> variables) {
    variables.put("SETTLE_SEED", Long.toString(budget.seed()));
    variables.put("SETTLE_THREADS", Integer.toString(budget.threads()));
    // This Settle may itself be part of a method, whose limit is not this one's.
    variables.keySet().removeAll(Set.of("SETTLE_SECONDS", "SETTLE_DEADLINE", "SETTLE_ITERATIONS"));
    if (budget.deadline().isPresent()) {
      double seconds = secondsLeft(budget);
      double deadline = System.currentTimeMillis() / 1e3 + seconds;
      variables.put("SETTLE_SECONDS", String.format(Locale.ROOT, "%.3f", seconds));
      variables.put("SETTLE_DEADLINE", String.format(Locale.ROOT, "%.3f", deadline));
    } else {
      variables.put("SETTLE_ITERATIONS", Long.toString(budget.iterations()));
    }
  }

  private static double secondsLeft(Budget budget) {
    return Math.max(1e-3, budget.nanosLeft() / 1e9);
  }

  double secondsAllowed(Budget budget) {
    if (timeout.isPresent()) {
      return timeout.get().toMillis() / 1e3;
    }
    return budget.deadline().isPresent()
        ? secondsLeft(budget) * (1 + GRACE_SHARE) + GRACE_SECONDS
        : SECONDS_BEFORE_ITERATIONS + budget.iterations() * SECONDS_FOR_AN_ITERATION;
  }

  /** Waits for the command, and says what is wrong with how it ended. */
  private static Optional<String> await(Job job, Process process, Tail errors, double seconds)
      throws IOException, InterruptedException {
    long start = System.nanoTime();
    for (long polls = 1; ; polls++) {
      boolean ended = process.waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS);
      if (Math.max(Files.size(job.output()), Files.size(job.errors())) > MOST_OUTPUT_MIB << 20) {
        return Optional.of(
            "the command printed more than the limit of " + MOST_OUTPUT_MIB + " MiB");
      }
      if (ended) {
        return describeExit(process.exitValue());
      }
      if ((System.nanoTime() - start) / 1e9 > seconds) {
        return Optional.of(
            String.format(
                    Locale.ROOT, "the command timed out: it had not exited after %.1f s", seconds)
                + " (--exec-timeout, or an experiment's \"timeout\", allows more)");
      }
      if (polls % POLLS_FOR_AN_OBSERVATION == 0) {
        job.observe();
        errors.follow(false);
      }
    }
  }

  private static Optional<String> describeExit(int status) throws InterruptedException {
    if (status == 0) {
      return Optional.empty();
    }
    String exit = "the command exited with status " + status;
    int signal = status - STATUS_OF_SIGNAL;
    if (signal <= 0 || signal > LAST_SIGNAL) {
      return Optional.of(exit);
    }
    // A batch system signals every process at once. If Settle is among them, this is no failure.
    Thread.sleep(MILLIS_FOR_OWN_SIGNAL);
    return Optional.of(exit + " (signal " + signal + ")");
  }

  private static Plan answer(Job job, Problem problem) throws IOException {
    Optional<String> answer = Answer.lastIn(new String(Files.readAllBytes(job.output()), UTF_8));
    if (answer.isEmpty()) {
      String end = Tail.of(job.output());
      String shown = end.isEmpty() ? "" : "; its standard output ends: " + end;
      throw failed(job, "the command printed no placement, such as [0, 2, 1]" + shown);
    }
    try {
      return new PlacementReader(problem, Set.of())
          .read("the command's placement", answer.get())
          .requirePlan();
    } catch (InputException nonsense) {
      throw failed(job, Tail.shortened(String.valueOf(nonsense.getMessage())));
    }
  }

  private static NoPlanException failed(Job job, String reason) throws IOException {
    String end = Tail.of(job.errors());
    String message = end.isEmpty() ? reason : reason + "; its standard error ends: " + end;
    return new NoPlanException(message.replace(job.folder().toString(), "..."));
  }
}
