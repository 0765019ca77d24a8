package dev.settle.graph.mlir.parse;

import dev.settle.graph.Attribute;
import dev.settle.graph.Location;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.eclipse.collections.impl.list.mutable.FastList;
import org.jspecify.annotations.Nullable;

/**
 * Reads locations. Those of ops and arguments take effect only when the file has been read and
 * checked: their aliases may come last, and until then an error should point into this file.
 */
final class LocationReader {
  private record Assignment(Supplier<Location> location, Consumer<Location> target) {}

  private final Scanner in;
  private final Aliases aliases;
  private final Nesting nesting;
  private final Supplier<Attribute> attributes;
  private final List<Assignment> assignments = new ArrayList<>();

  LocationReader(Scanner in, Aliases aliases, Nesting nesting, Supplier<Attribute> attributes) {
    this.in = in;
    this.aliases = aliases;
    this.nesting = nesting;
    this.attributes = attributes;
  }

  /** Reads the {@code loc(...)} that may follow an op or an argument. */
  @Nullable Supplier<Location> trailing() {
    if (!in.accept("loc")) {
      return null;
    }
    in.expect('(');
    int start = in.next();
    Supplier<Location> location;
    if (in.peek() == '#') {
      in.moveTo(in.nameEnd('#', "an alias"));
      location = () -> aliasAt(start);
    } else {
      Location given = location();
      location = () -> given;
    }
    in.expect(')');
    return location;
  }

  /** Arranges for {@link #assignAll} to hand the location to {@code target}. */
  void assignLater(Supplier<Location> location, Consumer<Location> target) {
    assignments.add(new Assignment(location, target));
  }

  void assignAll() {
    for (Assignment assignment : assignments) {
      assignment.target().accept(assignment.location().get());
    }
  }

  /** Reads what follows the keyword {@code loc}. */
  Location parenthesized() {
    in.expect('(');
    Location location = location();
    in.expect(')');
    return location;
  }

  private Location aliasAt(int start) {
    String name = in.source.text(start, in.source.nameEnd(start + 1));
    if (aliases.get(name, start, nesting) instanceof Location location) {
      return location;
    }
    throw in.source.error(start, "the alias " + Source.quote(name) + " is no location");
  }

  private Location location() {
    if (in.peek() == '#') {
      int start = in.offset();
      in.moveTo(in.nameEnd('#', "an alias"));
      return aliasAt(start);
    }
    if (in.accept("unknown")) {
      return Location.UNKNOWN;
    }
    if (in.accept("callsite")) {
      in.expect('(');
      Location callee = inner();
      in.expect("at");
      Location caller = inner();
      in.expect(')');
      return new Location.CallSite(callee, caller);
    }
    if (in.accept("fused")) {
      return fused();
    }
    if (in.peek() != '"') {
      throw in.expected("a location");
    }
    String name = in.string();
    return in.accept(':') ? position(name) : named(name);
  }

  private Location inner() {
    nesting.enter();
    Location location = location();
    nesting.leave();
    return location;
  }

  private Location named(String name) {
    if (!in.accept('(')) {
      return new Location.Named(name, Location.UNKNOWN);
    }
    Location inner = inner();
    in.expect(')');
    return new Location.Named(name, inner);
  }

  /** Of a range, only the start is kept. */
  private Location position(String file) {
    int line = number();
    int column = in.accept(':') ? number() : 0;
    if (in.accept("to")) {
      if (in.peek() != ':') {
        number();
      }
      in.expect(':');
      number();
    }
    return new Location.Position(file, line, column);
  }

  /** MLIR's lines and columns are unsigned, and its tools write -1 for an unknown one. */
  private int number() {
    return (int) in.natural(Integer.toUnsignedLong(-1));
  }

  private Location fused() {
    Optional<Attribute> metadata = Optional.empty();
    if (in.accept('<')) {
      nesting.enter();
      metadata = Optional.of(attributes.get());
      nesting.leave();
      in.expect('>');
    }
    FastList<Location> parts = FastList.newList();
    for (boolean more = in.opens('[', ']'); more; more = in.continues(']')) {
      parts.add(inner());
    }
    return new Location.Fused(parts.toImmutable(), metadata);
  }
}
