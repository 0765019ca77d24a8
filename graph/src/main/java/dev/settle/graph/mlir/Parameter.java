package dev.settle.graph.mlir;

import dev.settle.graph.Location;
import dev.settle.graph.Type;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A block's argument as it is declared, which a custom form may do before the region opens.
 *
 * @param offset where its name stands
 * @param position the same place, as a line and column
 * @param given what its {@code loc(...)} says, if it has one
 */
record Parameter(int offset, Location position, Type type, @Nullable Supplier<Location> given) {
  Parameter withType(Type known) {
    return new Parameter(offset, position, known, given);
  }

  Parameter locatedAt(@Nullable Supplier<Location> location) {
    return new Parameter(offset, position, type, location);
  }
}
