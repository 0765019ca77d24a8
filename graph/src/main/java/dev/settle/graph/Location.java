package dev.settle.graph;

import java.util.Optional;
import org.eclipse.collections.api.list.ImmutableList;

/** Where an op or argument came from. {@code toString} gives a short form for a message. */
public sealed interface Location {
  /** The location of what was built in code. */
  Location UNKNOWN = new Unknown();

  /** Returns the most specific position in a file that this location holds. */
  Optional<Position> position();

  /** See {@link #UNKNOWN}. */
  record Unknown() implements Location {
    @Override
    public Optional<Position> position() {
      return Optional.empty();
    }

    @Override
    public String toString() {
      return "unknown";
    }
  }

  /** A place in a text file. Lines and columns count from 1. */
  record Position(String file, int line, int column) implements Location {
    @Override
    public Optional<Position> position() {
      return Optional.of(this);
    }

    @Override
    public String toString() {
      return file + ":" + line + ":" + column;
    }
  }

  /** A name, such as that of a model's node, and where the named thing came from. */
  record Named(String name, Location inner) implements Location {
    @Override
    public Optional<Position> position() {
      return inner.position();
    }

    @Override
    public String toString() {
      return inner instanceof Unknown ? name : name + " (" + inner + ")";
    }
  }

  /** A place in a function, and the place that called it. */
  record CallSite(Location callee, Location caller) implements Location {
    @Override
    public Optional<Position> position() {
      return callee.position().or(caller::position);
    }

    @Override
    public String toString() {
      return callee.toString();
    }
  }

  /** Several places that became one op, with the attribute that says how, if there is one. */
  record Fused(ImmutableList<Location> parts, Optional<Attribute> metadata) implements Location {
    @Override
    public Optional<Position> position() {
      return parts.stream().flatMap(part -> part.position().stream()).findFirst();
    }

    @Override
    public String toString() {
      return parts.makeString(", ");
    }
  }
}
