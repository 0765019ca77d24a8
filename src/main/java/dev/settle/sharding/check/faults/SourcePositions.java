package dev.settle.sharding.check.faults;

import dev.settle.graph.Location.Position;
import dev.settle.graph.mlir.syntax.TextPositions;
import dev.settle.sharding.program.OpInstance;
import dev.settle.sharding.program.Program;
import dev.settle.sharding.program.Row;
import dev.settle.sharding.source.Source;
import dev.settle.sharding.source.ValueNames;
import java.util.List;
import java.util.Optional;

/**
 * The position of a value or an op in the MLIR text and in the user's Python.
 *
 * @param text its place in the MLIR text
 * @param python its place in the user's Python, if the text has locations
 */
public record SourcePositions(Optional<Position> text, Optional<Position> python) {
  /** Returns the places of an op. */
  public static SourcePositions of(OpInstance op) {
    return of(TextPositions.of(op.op().graph()).get(op.op()), ValueNames.source(op));
  }

  /** Returns the places of a numbered value. A result of the entry is where it is returned. */
  public static SourcePositions of(Program program, int value) {
    Row row = program.row(value);
    TextPositions positions = TextPositions.of(program.graph());
    Optional<Position> text =
        row.source().isPresent()
            ? positions.get(row.source().get())
            : program.entry().returns().stream().findFirst().flatMap(positions::get);
    return of(text, ValueNames.source(row));
  }

  private static SourcePositions of(Optional<Position> text, Source source) {
    Optional<String> file = text.map(Position::file);
    return new SourcePositions(
        text, source.position().filter(at -> !file.equals(Optional.of(at.file()))));
  }

  /** Returns a value's name with its places. */
  public static String located(Program program, int value) {
    return ValueNames.described(program, value) + of(program, value);
  }

  /** Returns what the copies of an op in equal layers have in common. */
  static List<Object> likeness(Program program, OpInstance op, int value) {
    return List.of(
        ValueNames.of(op), of(op).python.map(SourcePositions::line), program.type(value));
  }

  /** Returns what the copies of a value in equal layers have in common. */
  static List<Object> likeness(Program program, int value) {
    return program
        .definer(value)
        .map(op -> likeness(program, op, value))
        .orElse(List.of(program.type(value)));
  }

  /** Returns a position as {@code train.py:12}. */
  public static String line(Position position) {
    return position.file() + ":" + position.line();
  }

  /** Returns words to follow a name, such as {@code " at train.py:12 (MLIR line 40)"}. */
  @Override
  public String toString() {
    if (python.isEmpty()) {
      return text.map(at -> " at MLIR line " + at.line()).orElse("");
    }
    return " at "
        + line(python.get())
        + text.map(at -> " (MLIR line " + at.line() + ")").orElse("");
  }
}
