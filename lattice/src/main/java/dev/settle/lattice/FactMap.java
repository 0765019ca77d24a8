package dev.settle.lattice;

import java.util.function.BinaryOperator;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.map.ImmutableMap;
import org.eclipse.collections.api.map.MutableMap;

/**
 * A fact of {@link Lattices#map}: an immutable function that gives every key a fact. Start from the
 * lattice's bottom or top, and add keys with {@link #with}.
 *
 * @param entries the keys whose fact is not {@code otherwise}, in no fixed order
 * @param otherwise the fact of every other key
 */
public record FactMap<K, V>(ImmutableMap<K, V> entries, V otherwise) {
  /** Drops the entries that only repeat {@code otherwise}, so that equal functions are equal. */
  public FactMap {
    if (entries.containsValue(otherwise)) {
      entries = entries.reject((key, fact) -> fact.equals(otherwise));
    }
  }

  /** Returns the map that gives every key {@code fact}. */
  public static <K, V> FactMap<K, V> constant(V fact) {
    return new FactMap<>(Maps.immutable.empty(), fact);
  }

  /** Returns the fact of {@code key}. */
  public V get(K key) {
    return entries.getIfAbsentValue(key, otherwise);
  }

  /** Returns this map with the fact of {@code key} replaced. */
  public FactMap<K, V> with(K key, V fact) {
    return fact.equals(get(key))
        ? this
        : new FactMap<>(entries.newWithKeyValue(key, fact), otherwise);
  }

  /** Combines the two facts of each key. Returns this map itself if that changes nothing. */
  FactMap<K, V> pointwise(FactMap<K, V> other, BinaryOperator<V> operator) {
    V rest = operator.apply(otherwise, other.otherwise);
    MutableMap<K, V> combined = Maps.mutable.empty();
    entries.forEachKeyValue((key, fact) -> combined.put(key, operator.apply(fact, other.get(key))));
    other.entries.forEachKeyValue(
        (key, fact) -> combined.computeIfAbsent(key, absent -> operator.apply(otherwise, fact)));
    FactMap<K, V> result = new FactMap<>(combined.toImmutable(), rest);
    return result.equals(this) ? this : result;
  }

  /** Returns the entries sorted by their text, as in <code>{x: 1, else: -}</code>. */
  @Override
  public String toString() {
    return entries
        .keyValuesView()
        .collect(entry -> entry.getOne() + ": " + entry.getTwo())
        .toSortedList()
        .with("else: " + otherwise)
        .makeString("{", ", ", "}");
  }
}
