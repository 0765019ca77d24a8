package dev.settle.cli;

import dev.settle.dataflow.SolverException;
import dev.settle.graph.InputException;
import dev.settle.io.Advice;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * What keeps a command from doing its work, in words for the user.
 *
 * @param bug what was thrown, if the fault is Settle's own
 */
record Failure(List<String> lines, Optional<Throwable> bug) {
  static Failure of(Throwable thrown) {
    String message = String.valueOf(thrown.getMessage());
    if (thrown instanceof InputException) {
      return saying(message);
    }
    if (thrown instanceof InvalidPathException unnamable) {
      return saying(cannotName(unnamable));
    }
    if (thrown instanceof SolverException) {
      return new Failure(message.lines().toList(), Optional.empty());
    }
    if (thrown instanceof StandardOutput.Failure) {
      return saying("cannot write to standard output: " + message);
    }
    if (thrown instanceof OutOfMemoryError) {
      return saying(Advice.OUT_OF_MEMORY);
    }
    String request = "internal error; please report it with the input and this trace";
    return new Failure(List.of(request), Optional.of(thrown));
  }

  private static Failure saying(String line) {
    return new Failure(List.of(line), Optional.empty());
  }

  /** The launcher avoids this, but the jar alone may run in an ASCII locale. */
  static String cannotName(InvalidPathException failure) {
    return failure.getInput() + ": is no file name in this locale; try LC_ALL=C.UTF-8";
  }

  /** Returns this failure with the file's name before each line that does not start with it. */
  Failure in(Path file) {
    String name = file + ":";
    return new Failure(
        lines.stream().map(line -> line.startsWith(name) ? line : name + " " + line).toList(), bug);
  }

  void report(Console console) {
    lines.forEach(console::complain);
    bug.ifPresent(thrown -> thrown.printStackTrace(console.err()));
  }
}
