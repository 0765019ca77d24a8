package dev.settle.cli;

import dev.settle.graph.InputException;
import dev.settle.io.several.JoinedJson;
import dev.settle.io.several.JoinedOutput;
import dev.settle.placer.check.JoinedSarif;
import dev.settle.report.JoinedGraphMl;
import java.io.PrintWriter;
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

  /**
   * Returns what joins the outputs of several files in this format.
   *
   * @param hasParts whether each file is split into parts
   */
  JoinedOutput joined(PrintWriter out, boolean hasParts) {
    if (this == GRAPHML && hasParts) {
      throw new InputException("--split-input-file", "with --format graphml takes one file");
    }
    return switch (this) {
      case TEXT, DOT -> JoinedOutput.text(out);
      case TSV -> JoinedOutput.tsv(out);
      case JSON -> new JoinedJson(out, hasParts);
      case GRAPHML -> new JoinedGraphMl(out);
      case SARIF -> new JoinedSarif(out);
    };
  }

  /** Refuses a format that has no place for the answer to {@code --why}. */
  void requireRoomForReasons() {
    if (this == DOT || this == GRAPHML) {
      throw new InputException("--why", "needs --format text, tsv or json");
    }
  }
}
