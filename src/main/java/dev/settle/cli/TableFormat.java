package dev.settle.cli;

import dev.settle.graph.InputException;

/** The {@code --format} of a command that has an answer for each value or node of a graph. */
enum TableFormat {
  TEXT,
  TSV,
  JSON,
  DOT,
  GRAPHML;

  static final String HELP = "text (default), tsv, json, dot or graphml.";

  /** Refuses a format that has no place for the answer to {@code --why}. */
  void requireRoomForReasons() {
    if (this == DOT || this == GRAPHML) {
      throw new InputException("--why", "needs --format text, tsv or json");
    }
  }
}
