package dev.settle.graph;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What all ops of one name share. A graph has one for each name, so they compare by identity. */
public final class OpKind {
  /**
   * An answer that is the same for all ops of one kind. Each kind works it out when first asked,
   * and keeps it, which spares a pass a look-up by name at every op. Hold one in a constant.
   *
   * @param <T> the type of the answer, which must be immutable, since threads may share it
   */
  public static final class Property<T> {
    private static final AtomicInteger SLOTS = new AtomicInteger();

    private final int slot = SLOTS.getAndIncrement();
    private final Function<OpKind, T> compute;

    /** Makes one from a pure function, which threads that race may each call. */
    public Property(Function<OpKind, T> compute) {
      this.compute = compute;
    }

    /** Returns the answer for {@code kind}. */
    @SuppressWarnings("unchecked") // Only this property fills its slot.
    public T of(OpKind kind) {
      Object answer = kind.recall(slot);
      if (answer == null) {
        answer = compute.apply(kind);
        kind.remember(slot, answer);
      }
      return (T) answer;
    }
  }

  private final String name;
  private final @Nullable DialectOps dialect;
  private final boolean registered;
  private final EnumSet<Trait> traits = EnumSet.noneOf(Trait.class);

  private @Nullable OpKind disowned;

  /** The answers of each {@link Property}. An array that is published never changes. */
  private volatile @Nullable Object[] answers = {};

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

  private @Nullable Object recall(int slot) {
    @Nullable Object[] known = answers;
    return slot < known.length ? known[slot] : null;
  }

  private synchronized void remember(int slot, Object answer) {
    @Nullable Object[] more = Arrays.copyOf(answers, Math.max(answers.length, slot + 1));
    more[slot] = answer;
    answers = more;
  }

  @Override
  public String toString() {
    return name;
  }
}
