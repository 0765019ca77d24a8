package dev.settle.lattice;

import java.util.Map;
import java.util.Objects;
import java.util.function.BinaryOperator;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.map.ImmutableMap;
import org.eclipse.collections.api.map.MutableMap;
import org.jspecify.annotations.Nullable;

/**
 * A fact of {@link Lattices#map}: an immutable function that gives every key a fact. Start from the
 * lattice's bottom or top, and add keys with {@link #with}. Maps that are made from each other
 * share their memory, and joining them costs only as much as they differ.
 */
public final class FactMap<K, V> {
  /** No entry repeats {@link #otherwise}, so that equal functions are equal. */
  private final HashTrie<K, V> facts;

  private final V otherwise;

  /** Makes the map that has some entries, and gives every other key {@code otherwise}. */
  public FactMap(ImmutableMap<K, V> entries, V otherwise) {
    HashTrie<K, V> all = HashTrie.empty();
    for (Map.Entry<K, V> entry : entries.castToMap().entrySet()) {
      all = entry.getValue().equals(otherwise) ? all : all.with(entry.getKey(), entry.getValue());
    }
    this.facts = all;
    this.otherwise = otherwise;
  }

  private FactMap(HashTrie<K, V> facts, V otherwise) {
    this.facts = facts;
    this.otherwise = otherwise;
  }

  /** Returns the map that gives every key {@code fact}. */
  public static <K, V> FactMap<K, V> constant(V fact) {
    return new FactMap<>(HashTrie.empty(), fact);
  }

  /** Lists the keys whose fact is not {@link #otherwise}, in no fixed order. */
  public ImmutableMap<K, V> entries() {
    MutableMap<K, V> entries = Maps.mutable.empty();
    facts.forEach(entries::put);
    return entries.toImmutable();
  }

  /** Returns the fact of every key that has no entry. */
  public V otherwise() {
    return otherwise;
  }

  /** Returns the fact of {@code key}. */
  public V get(K key) {
    return Objects.requireNonNullElse(facts.get(key), otherwise);
  }

  /** Returns this map with the fact of {@code key} replaced. */
  public FactMap<K, V> with(K key, V fact) {
    if (fact.equals(get(key))) {
      return this;
    }
    return new FactMap<>(
        fact.equals(otherwise) ? facts.minus(HashTrie.of(key, fact)) : facts.with(key, fact),
        otherwise);
  }

  /**
   * Combines the two facts of each key, by an idempotent operator. Returns this map itself if that
   * changes nothing.
   */
  FactMap<K, V> pointwise(FactMap<K, V> other, BinaryOperator<V> operator) {
    V rest = operator.apply(otherwise, other.otherwise);
    boolean keepsRest = rest.equals(otherwise);
    HashTrie.Merge<K, V> rule =
        new HashTrie.Merge<>(
            (mine, theirs) -> unless(rest, operator.apply(mine, theirs)),
            part -> part.map(mine -> unless(rest, operator.apply(mine, other.otherwise))),
            part -> part.map(theirs -> unless(rest, operator.apply(otherwise, theirs))),
            part -> keepsRest ? part : part.map(fact -> unless(rest, fact)));
    HashTrie<K, V> combined = facts.merge(other.facts, rule);
    return keepsRest && combined.isSame(facts) ? this : new FactMap<>(combined, rest);
  }

  private static <V> @Nullable V unless(V rest, V fact) {
    return fact.equals(rest) ? null : fact;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof FactMap<?, ?> map
        && otherwise.equals(map.otherwise)
        && facts.equals(map.facts);
  }

  @Override
  public int hashCode() {
    return 31 * facts.hashCode() + otherwise.hashCode();
  }

  /** Returns the entries sorted by their text, as in <code>{x: 1, else: -}</code>. */
  @Override
  public String toString() {
    return entries()
        .keyValuesView()
        .collect(entry -> entry.getOne() + ": " + entry.getTwo())
        .toSortedList()
        .with("else: " + otherwise)
        .makeString("{", ", ", "}");
  }
}
