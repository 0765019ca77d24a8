package dev.settle.cli;

import java.util.List;

/** One of Settle's commands. Picocli fills its annotated fields, and {@link Main} runs it. */
interface Subcommand {
  /** How a run ended. The order gives the process's exit status: 0, 1 and 2. */
  enum Status {
    SUCCESS,
    /** The input has errors of the kind that the command exists to find. */
    FINDINGS,
    /** The usage is wrong or a file is unreadable. */
    BAD_INPUT;

    Status worse(Status other) {
      return compareTo(other) >= 0 ? this : other;
    }
  }

  /** Returns what the command's {@code --format} takes, if it has that option. */
  default List<Format> formats() {
    return List.of();
  }

  /** Runs the command. It may throw an {@code InputException}, which gives {@code BAD_INPUT}. */
  Status run(Console console);
}
