package dev.settle.io.several;

import dev.settle.io.Escapes;
import java.io.PrintWriter;

/** Makes one output of what a command prints for each of several files, as they come. */
public interface JoinedOutput {
  /** Writes the part of the next file. */
  void add(FileResult result);

  /** Writes what follows the last file. */
  default void finish() {}

  /** Returns one that follows each file's text with a blank line. */
  static JoinedOutput text(PrintWriter out) {
    return result -> {
      if (!result.output().isEmpty()) {
        out.append(result.output()).append('\n');
      }
    };
  }

  /** Returns one that starts each row with a column for its file. */
  static JoinedOutput tsv(PrintWriter out) {
    return result -> {
      String column = Escapes.tsv(result.file().toString()) + '\t';
      result.output().lines().forEach(row -> out.append(column).append(row).append('\n'));
    };
  }
}
