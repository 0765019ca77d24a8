package dev.settle.graph.mlir.syntax;

import dev.settle.graph.IrNode;
import dev.settle.graph.Location;
import dev.settle.graph.Location.Position;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Value;
import java.util.IdentityHashMap;
import java.util.Optional;

/**
 * Where ops and arguments stand in the MLIR text that was read. That is their location, unless the
 * text gives another with {@code loc(...)}, so only those take room here.
 */
public final class TextPositions {
  private final IdentityHashMap<IrNode, Position> replaced = new IdentityHashMap<>();

  private TextPositions() {}

  /** Returns the positions of a graph's ops and arguments. */
  public static TextPositions of(OpGraph graph) {
    return graph.extension(TextPositions.class, TextPositions::new);
  }

  /** Remembers the position of an op or argument that is about to get another location. */
  public void keep(IrNode node, Location location) {
    location.position().ifPresent(position -> replaced.put(node, position));
  }

  /** Returns where an op stands. */
  public Optional<Position> get(Op op) {
    return Optional.ofNullable(replaced.get(op)).or(op.location()::position);
  }

  /** Returns where an argument stands, or the op that defines a result. */
  public Optional<Position> get(Value value) {
    if (value instanceof Value.Argument argument) {
      return Optional.ofNullable(replaced.get(value)).or(argument.location()::position);
    }
    return get(value.owner());
  }
}
