package dev.settle.graph;

import java.util.EnumSet;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What all ops of one name share. A graph has one for each name, so they compare by identity. */
public final class OpKind {
  private final String name;
  private final @Nullable DialectOps dialect;
  private final boolean registered;
  private final EnumSet<Trait> traits = EnumSet.noneOf(Trait.class);

  private @Nullable OpKind disowned;

  OpKind(String name, @Nullable DialectOps dialect) {
    this.name = name;
    this.dialect = dialect;
    registered = dialect != null && dialect.defines(name);
    if (dialect != null && registered) {
      traits.addAll(dialect.traits(name));
    }
    if (has(Trait.FUNCTION)) {
      traits.add(Trait.ISOLATED);
    }
    if (has(Trait.RETURN)) {
      traits.add(Trait.TERMINATOR);
    }
  }

  /** Returns the kind of the ops of this name that do not fit their definition. */
  OpKind disowned() {
    if (disowned == null) {
      disowned = new OpKind(name, null);
      disowned.disowned = disowned;
    }
    return disowned;
  }

  /** Returns whether these ops were {@linkplain Op#disown disowned}. */
  public boolean isDisowned() {
    return equals(disowned);
  }

  /** Returns the name, with its dialect's namespace. */
  public String name() {
    return name;
  }

  /** Returns whether a dialect defines these ops. Of any other op, no trait is known. */
  public boolean isRegistered() {
    return registered;
  }

  /** Returns whether these ops have {@code trait}. */
  public boolean has(Trait trait) {
    return traits.contains(trait);
  }

  /**
   * Returns the dialect that defines these ops, if it implements {@code part}. A tool asks dialects
   * a question of its own by declaring an interface, and looking for it here.
   */
  public <D> Optional<D> dialect(Class<D> part) {
    return registered && part.isInstance(dialect)
        ? Optional.of(part.cast(dialect))
        : Optional.empty();
  }

  @Override
  public String toString() {
    return name;
  }
}
