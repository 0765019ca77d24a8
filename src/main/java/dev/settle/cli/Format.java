package dev.settle.cli;

import dev.settle.graph.InputException;
import java.util.List;
import picocli.CommandLine.TypeConversionException;

/** A value of {@code --format}. Each command takes those in its {@link Subcommand#formats}. */
enum Format {
  TEXT,
  TSV,
  JSON,
  DOT,
  GRAPHML,
  SARIF;

  /** The formats of a command that has an answer for each value or node of a graph. */
  static final List<Format> FOR_GRAPHS = List.of(TEXT, TSV, JSON, DOT, GRAPHML);

  static final String HELP_FOR_GRAPHS = "text (default), tsv, json, dot or graphml.";

  /** Returns the one of a command's formats that a word names, in any case. */
  static Format parse(String word, List<Format> accepted) {
    for (Format format : accepted) {
      if (format.name().equalsIgnoreCase(word)) {
        return format;
      }
    }
    throw new TypeConversionException(
        "expected one of " + accepted + " (case-insensitive) but was '" + word + "'");
  }

  /** Refuses a format that has no place for the answer to {@code --why}. */
  void requireRoomForReasons() {
    if (this == DOT || this == GRAPHML) {
      throw new InputException("--why", "needs --format text, tsv or json");
    }
  }
}
