package dev.settle.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;

/** One run of the command line, in this process. */
public record Run(int status, String out, String err) {
  /** Runs {@code settle} with the given arguments, each turned into a string. */
  public static Run settle(Object... args) {
    return withInput("", args);
  }

  /** Runs {@code settle} with {@code input} on its standard input. */
  public static Run withInput(String input, Object... args) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    Console console =
        new Console(
            new ByteArrayInputStream(input.getBytes(UTF_8)),
            new PrintWriter(out),
            new PrintWriter(err),
            false,
            false);
    int status = Main.run(console, Arrays.stream(args).map(String::valueOf).toArray(String[]::new));
    return new Run(status, out.toString(), err.toString());
  }
}
