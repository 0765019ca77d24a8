package dev.settle.passes;

import dev.settle.graph.Func;
import dev.settle.graph.Location;
import dev.settle.graph.Op;
import dev.settle.io.Escapes;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * What a pipeline has to say about a place in the program.
 *
 * @param severity how much it matters
 * @param location the place
 * @param message one line, with no position
 * @param notes the remarks that explain it, in reading order
 */
public record Remark(Severity severity, Location location, String message, List<Remark> notes) {
  /** How much a remark matters. */
  public enum Severity {
    /** The pipeline stopped. */
    ERROR,
    /** The pipeline went on, but left something undone. */
    WARNING,
    /** An explanation. */
    NOTE
  }

  /** Copies the list. */
  public Remark {
    notes = List.copyOf(notes);
  }

  /** Returns a note at an op. */
  public static Remark note(Op op, String message) {
    return at(op, Severity.NOTE, message, List.of());
  }

  /** Returns a remark at an op or, if the op has lost its location, at its function's name. */
  static Remark at(Op op, Severity severity, String message, List<Remark> notes) {
    Location place = op.location();
    if (place instanceof Location.Unknown) {
      place =
          Func.enclosing(op)
              .<Location>map(f -> new Location.Named(f.toString(), Location.UNKNOWN))
              .orElse(place);
    }
    return new Remark(severity, place, message, notes);
  }

  /** Returns {@code message} with the start that MLIR gives to what it says about an op. */
  static String about(Op op, String message) {
    return "'" + op.name() + "' op " + message;
  }

  /**
   * Returns a line for this remark and one for each note, as {@code FILE:LINE:COLUMN: error: TEXT}.
   * They are safe on a terminal.
   */
  public List<String> lines() {
    List<String> lines = new ArrayList<>();
    String label = severity.name().toLowerCase(Locale.ROOT);
    lines.add(Escapes.terminal(place() + label + ": " + message));
    notes.forEach(note -> lines.addAll(note.lines()));
    return lines;
  }

  private String place() {
    if (location instanceof Location.Unknown) {
      return "";
    }
    return location.position().map(Location.class::cast).orElse(location) + ": ";
  }
}
