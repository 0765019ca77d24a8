package dev.settle.cli;

import dev.settle.io.Escapes;
import java.io.InputStream;
import java.io.PrintWriter;
import org.jspecify.annotations.Nullable;

/**
 * The streams of one run of a command. Results go to {@code out}, and all else to {@code err}.
 * Lines end in a line feed on every platform.
 *
 * @param interactive whether a person is watching a terminal, so that progress may be drawn
 * @param colour whether ANSI colours may be used
 */
record Console(
    InputStream in, PrintWriter out, PrintWriter err, boolean interactive, boolean colour) {

  /** Prints one line of the result. */
  void result(String line) {
    out.append(line).append('\n');
  }

  /** Prints one line for the person, apart from the result. */
  void message(String line) {
    out.flush();
    err.append(line).append('\n').flush();
  }

  /** Says what keeps the command from doing its work. */
  void complain(@Nullable String problem) {
    message("settle: " + Escapes.terminal(String.valueOf(problem)));
  }
}
