package dev.settle.graph.mlir.parse;

import dev.settle.graph.Location;
import dev.settle.graph.Type;
import dev.settle.graph.mlir.syntax.OpParser;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A block's argument as it is declared, which a custom form may do before the region opens.
 *
 * @param offset where its name stands
 * @param position the same place, as a line and column
 * @param given what its {@code loc(...)} says, if it has one
 */
record Argument(int offset, Location position, Type type, @Nullable Supplier<Location> given)
    implements OpParser.Parameter {
  @Override
  public Argument withType(Type known) {
    return new Argument(offset, position, known, given);
  }

  Argument locatedAt(@Nullable Supplier<Location> location) {
    return new Argument(offset, position, type, location);
  }
}
