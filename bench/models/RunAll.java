package dev.settle.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.util.Arrays;
import java.util.Locale;

/**
 * Runs many commands in one process, for {@code compare.py}. Each line of standard input has,
 * between tabs, a file for the result, a file for the messages, and the command's arguments. Each
 * line printed is an exit status. It is in the command line's package so as to call {@code
 * Main.run}, which does not exit.
 */
public final class RunAll {
  private RunAll() {}

  public static void main(String[] args) throws IOException {
    Locale.setDefault(Locale.ROOT);
    BufferedReader jobs = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line = jobs.readLine(); line != null; line = jobs.readLine()) {
      String[] job = line.split("\t", -1);
      int status;
      try (PrintWriter out = new PrintWriter(job[0], UTF_8);
          PrintWriter err = new PrintWriter(job[1], UTF_8)) {
        Console console = new Console(InputStream.nullInputStream(), out, err, false, false);
        status = Main.run(console, Arrays.copyOfRange(job, 2, job.length));
      }
      System.out.println(status);
    }
  }
}
