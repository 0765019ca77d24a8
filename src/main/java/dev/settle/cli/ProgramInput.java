package dev.settle.cli;

import dev.settle.cli.Subcommand.Status;
import dev.settle.cli.options.DialectOptions;
import dev.settle.cli.options.ModelInput;
import dev.settle.graph.Dialects;
import dev.settle.graph.InputException;
import dev.settle.tensorflow.Program;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of the commands that read MLIR as well as models. */
final class ProgramInput {
  /** What a command does with the parts of its input. Without the option there is one part. */
  interface PartHandler {
    /** Handles the part whose {@code number} counts from 1. */
    Status handle(Program program, int number);

    /** Is called before each part is read, whether or not it turns out to be readable. */
    default void start(int number) {}

    /** Is called for a part whose fault has been reported. */
    default void skip() {}
  }

  @Option(
      names = "--split-input-file",
      description = "Treat each part of MLIR text between '// -----' lines as a module of its own.")
  private boolean split;

  @Mixin private DialectOptions added = new DialectOptions();

  @Mixin private ModelInput models = new ModelInput();

  ModelInput models() {
    return models;
  }

  boolean isSplit() {
    return split;
  }

  /** Reads the dialects that the options add, so that a fault in them is not told for each file. */
  void readDialects() {
    added.dialects();
  }

  /** Returns what reads each part of a file. */
  List<Supplier<Program>> parts(Path file) {
    Dialects dialects = added.dialects();
    return split
        ? Program.split(file, models.tags(), dialects)
        : List.of(() -> Program.read(file, models.tags(), dialects));
  }

  /** Returns what reads each part of MLIR text, which messages call {@code name}. */
  List<Supplier<Program>> parts(byte[] utf8, String name) {
    Dialects dialects = added.dialects();
    return split
        ? Program.splitMlir(utf8, name, dialects)
        : List.of(() -> Program.ofMlir(utf8, name, dialects));
  }

  /** Reads and handles each part in turn, goes on after a bad one, and returns the worst status. */
  static Status forEach(
      List<Supplier<Program>> parts, Stats stats, Console console, PartHandler handler) {
    Status worst = Status.SUCCESS;
    for (int number = 1; number <= parts.size(); number++) {
      handler.start(number);
      Program program;
      try {
        program = stats.reading(parts.get(number - 1));
      } catch (InputException unreadable) {
        if (parts.size() == 1) {
          throw unreadable;
        }
        console.complain(unreadable.getMessage());
        handler.skip();
        worst = Status.BAD_INPUT;
        continue;
      }
      stats.add("ops", program.size());
      worst = worst.worse(handler.handle(program, number));
    }
    return worst;
  }
}
