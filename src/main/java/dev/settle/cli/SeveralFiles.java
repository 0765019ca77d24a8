package dev.settle.cli;

import dev.settle.cli.Subcommand.Status;
import dev.settle.io.several.FileResult;
import dev.settle.io.several.InOrder;
import dev.settle.io.several.JoinedOutput;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * Runs a command on several files at once, and prints what it says of each in the order given. A
 * file that fails gets its error, and the others are still done.
 */
final class SeveralFiles {
  /** What a command does with one file. Threads call it at the same time, each with a console. */
  interface Job {
    /** Handles the file whose {@code number} counts from 1. */
    Status run(Path file, int number, Console console);
  }

  private record Outcome(FileResult result, Status status, String messages) {}

  private final Job job;
  private final Console console;
  private final JoinedOutput output;
  private Status worst = Status.SUCCESS;

  private SeveralFiles(Job job, Console console, JoinedOutput output) {
    this.job = job;
    this.console = console;
    this.output = output;
  }

  /** Returns the worst status of any file. */
  static Status run(List<Path> files, Job job, JoinedOutput output, Console console) {
    SeveralFiles several = new SeveralFiles(job, console, output);
    InOrder.forEach(files, several::handle, several::print);
    output.finish();
    return several.worst;
  }

  @SuppressWarnings("EnumOrdinal") // The order of Status is the exit status.
  private Outcome handle(Path file, int number) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    Console own =
        new Console(
            console.in(), new PrintWriter(out), new PrintWriter(err), false, console.colour());
    try {
      Status status = job.run(file, number, own);
      FileResult result = new FileResult(file, status.ordinal(), out.toString(), Optional.empty());
      return new Outcome(result, status, err.toString());
    } catch (RuntimeException | Error thrown) {
      Failure failure = Failure.of(thrown).in(file);
      failure.report(own);
      Optional<String> error = Optional.of(String.join("\n", failure.lines()));
      FileResult result = new FileResult(file, Status.BAD_INPUT.ordinal(), "", error);
      return new Outcome(result, Status.BAD_INPUT, err.toString());
    }
  }

  private void print(Outcome outcome) {
    output.add(outcome.result());
    outcome.messages().lines().forEach(console::message);
    worst = outcome.status().worse(worst);
  }
}
