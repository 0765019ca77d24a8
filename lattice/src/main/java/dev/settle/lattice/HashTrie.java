package dev.settle.lattice;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A persistent map, as a binary trie on the bits of its keys' hashes. A changed copy shares all but
 * one path with its original, and two tries are merged or compared without entering what they
 * share. So a large fact costs only as much as it differs from its neighbours.
 *
 * <p>The shape depends only on the keys: a leaf is as near to the root as it can be. Recursion is
 * at most as deep as a hash is long.
 */
final class HashTrie<K, V> {
  private record Entry<K, V>(K key, V value) {}

  /**
   * What a merge makes of each part of two tries.
   *
   * @param both combines the two values of a key, or gives null to drop it
   * @param shared is applied to a subtrie that both have
   */
  record Merge<K, V>(
      BiFunction<V, V, @Nullable V> both,
      UnaryOperator<HashTrie<K, V>> onlyLeft,
      UnaryOperator<HashTrie<K, V>> onlyRight,
      UnaryOperator<HashTrie<K, V>> shared) {}

  private record Union<K, V>(HashTrie<K, V> other, HashTrie<K, V> result) {}

  /** Larger tries remember their latest union. */
  private static final int LARGE = 64;

  private static final HashTrie<?, ?> EMPTY = new HashTrie<>(List.of());

  /** Those of a leaf, whose keys all have one hash. A branch has none. */
  private final List<Entry<K, V>> entries;

  private final @Nullable HashTrie<K, V> low;
  private final @Nullable HashTrie<K, V> high;
  private final int size;
  private final int keyHash;
  private final int contentHash;

  /** A cache of an immutable value, so threads may race for it. */
  private @Nullable Union<K, V> latestUnion;

  private HashTrie(List<Entry<K, V>> entries) {
    int sum = 0;
    for (Entry<K, V> entry : entries) {
      sum += spread(hash(entry.key()) + entry.value().hashCode());
    }
    this.entries = entries;
    this.low = null;
    this.high = null;
    this.size = entries.size();
    this.keyHash = entries.isEmpty() ? 0 : hash(entries.get(0).key());
    this.contentHash = sum;
  }

  private HashTrie(HashTrie<K, V> low, HashTrie<K, V> high) {
    this.entries = List.of();
    this.low = low;
    this.high = high;
    this.size = low.size + high.size;
    this.keyHash = 0;
    this.contentHash = low.contentHash + high.contentHash;
  }

  @SuppressWarnings("unchecked") // It holds no key and no value.
  static <K, V> HashTrie<K, V> empty() {
    return (HashTrie<K, V>) EMPTY;
  }

  static <K, V> HashTrie<K, V> of(K key, V value) {
    return new HashTrie<>(List.of(new Entry<>(key, value)));
  }

  private static int hash(Object key) {
    return spread(key.hashCode());
  }

  private static int spread(int hash) {
    int mixed = hash * 0x9E3779B9;
    return mixed ^ (mixed >>> 16);
  }

  private static <K, V> HashTrie<K, V> leaf(List<Entry<K, V>> entries) {
    return entries.isEmpty() ? empty() : new HashTrie<>(List.copyOf(entries));
  }

  private static <K, V> HashTrie<K, V> branch(HashTrie<K, V> low, HashTrie<K, V> high) {
    if (low.size == 0 && high.isLeaf()) {
      return high;
    }
    return high.size == 0 && low.isLeaf() ? low : new HashTrie<>(low, high);
  }

  private boolean isLeaf() {
    return low == null;
  }

  /** Returns the keys that have {@code bit} at position {@code depth} of their hash. */
  private HashTrie<K, V> half(int depth, int bit) {
    if (low != null && high != null) {
      return bit == 0 ? low : high;
    }
    return ((keyHash >>> depth) & 1) == bit ? this : empty();
  }

  int size() {
    return size;
  }

  /** Returns the key of a trie of size one, which is always a leaf. */
  K onlyKey() {
    return entries.get(0).key();
  }

  @Nullable V get(K key) {
    int hash = hash(key);
    HashTrie<K, V> node = this;
    for (int depth = 0; !node.isLeaf(); depth++) {
      node = node.half(depth, (hash >>> depth) & 1);
    }
    return node.inLeaf(key);
  }

  private @Nullable V inLeaf(K key) {
    for (Entry<K, V> entry : entries) {
      if (entry.key().equals(key)) {
        return entry.value();
      }
    }
    return null;
  }

  HashTrie<K, V> with(K key, V value) {
    return merge(of(key, value), new Merge<>((old, next) -> next, it -> it, it -> it, it -> it));
  }

  /** Returns the entries of both tries, which must agree on the keys that they share. */
  HashTrie<K, V> union(HashTrie<K, V> other) {
    return union(other, new Merge<>((a, b) -> a, it -> it, it -> it, it -> it), 0);
  }

  /**
   * When a large set grows, each of the many that were made from it is joined with the new one.
   * They share their subtries, so remembering those unions keeps the whole from being quadratic.
   */
  private HashTrie<K, V> union(HashTrie<K, V> other, Merge<K, V> keepAll, int depth) {
    if (size <= LARGE || other.size <= LARGE || isLeaf() || isSame(other)) {
      return merge(other, keepAll, depth);
    }
    Union<K, V> known = latestUnion;
    if (known == null || !known.other().isSame(other)) {
      HashTrie<K, V> lows = half(depth, 0).union(other.half(depth, 0), keepAll, depth + 1);
      HashTrie<K, V> highs = half(depth, 1).union(other.half(depth, 1), keepAll, depth + 1);
      known = new Union<>(other, withHalves(lows, highs, other, depth));
      latestUnion = known;
    }
    return known.result();
  }

  /** Returns the entries whose keys are not in {@code other}. */
  HashTrie<K, V> minus(HashTrie<K, V> other) {
    return merge(other, new Merge<>((a, b) -> null, it -> it, it -> empty(), it -> empty()));
  }

  /** Returns this trie itself if the merge changes nothing. */
  HashTrie<K, V> merge(HashTrie<K, V> other, Merge<K, V> rule) {
    return merge(other, rule, 0);
  }

  private HashTrie<K, V> merge(HashTrie<K, V> other, Merge<K, V> rule, int depth) {
    if (size == 0 || other.size == 0) {
      return size == 0 ? rule.onlyRight().apply(other) : rule.onlyLeft().apply(this);
    }
    if (isSame(other)) {
      return rule.shared().apply(this);
    }
    if (isLeaf() && other.isLeaf() && keyHash == other.keyHash) {
      return mergeLeaves(other, rule);
    }
    HashTrie<K, V> lows = half(depth, 0).merge(other.half(depth, 0), rule, depth + 1);
    HashTrie<K, V> highs = half(depth, 1).merge(other.half(depth, 1), rule, depth + 1);
    return withHalves(lows, highs, other, depth);
  }

  /** Returns this trie or the other if it has these halves, and else a new one. */
  private HashTrie<K, V> withHalves(
      HashTrie<K, V> lows, HashTrie<K, V> highs, HashTrie<K, V> other, int depth) {
    if (lows.isSame(half(depth, 0)) && highs.isSame(half(depth, 1))) {
      return this;
    }
    boolean isOther = lows.isSame(other.half(depth, 0)) && highs.isSame(other.half(depth, 1));
    return isOther ? other : branch(lows, highs);
  }

  private HashTrie<K, V> mergeLeaves(HashTrie<K, V> other, Merge<K, V> rule) {
    // Nearly every leaf has one entry, and most merges keep it.
    if (size == 1 && other.size == 1 && onlyKey().equals(other.onlyKey())) {
      return mergeValues(other, rule);
    }
    List<Entry<K, V>> merged = new ArrayList<>(size);
    for (Entry<K, V> entry : entries) {
      V theirs = other.inLeaf(entry.key());
      if (theirs == null) {
        merged.addAll(rule.onlyLeft().apply(of(entry.key(), entry.value())).entries);
      } else {
        add(entry.key(), rule.both().apply(entry.value(), theirs), merged);
      }
    }
    for (Entry<K, V> entry : other.entries) {
      if (inLeaf(entry.key()) == null) {
        merged.addAll(rule.onlyRight().apply(of(entry.key(), entry.value())).entries);
      }
    }
    if (merged.equals(entries)) {
      return this;
    }
    return merged.equals(other.entries) ? other : leaf(merged);
  }

  /** Merges two leaves that have the same single key. */
  private HashTrie<K, V> mergeValues(HashTrie<K, V> other, Merge<K, V> rule) {
    V ours = entries.get(0).value();
    V theirs = other.entries.get(0).value();
    V merged = rule.both().apply(ours, theirs);
    if (merged == null) {
      return empty();
    }
    if (merged.equals(ours)) {
      return this;
    }
    return merged.equals(theirs) ? other : of(onlyKey(), merged);
  }

  private static <K, V> void add(K key, @Nullable V value, List<Entry<K, V>> entries) {
    if (value != null) {
      entries.add(new Entry<>(key, value));
    }
  }

  /** Replaces each value, and drops the keys for which {@code change} gives null. */
  HashTrie<K, V> map(Function<V, @Nullable V> change) {
    if (low != null && high != null) {
      HashTrie<K, V> lows = low.map(change);
      HashTrie<K, V> highs = high.map(change);
      return lows.isSame(low) && highs.isSame(high) ? this : branch(lows, highs);
    }
    List<Entry<K, V>> changed = new ArrayList<>(size);
    entries.forEach(entry -> add(entry.key(), change.apply(entry.value()), changed));
    return changed.equals(entries) ? this : leaf(changed);
  }

  void forEach(BiConsumer<K, V> action) {
    if (low != null && high != null) {
      low.forEach(action);
      high.forEach(action);
    }
    entries.forEach(entry -> action.accept(entry.key(), entry.value()));
  }

  @SuppressWarnings("ReferenceEquality") // Sharing is what makes merges cheap.
  boolean isSame(HashTrie<?, ?> other) {
    return this == other;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (!(other instanceof HashTrie<?, ?> trie)) {
      return false;
    }
    if (isSame(trie) || size != trie.size || contentHash != trie.contentHash) {
      return isSame(trie);
    }
    if (low != null && high != null) {
      return low.equals(trie.low) && high.equals(trie.high);
    }
    return trie.entries.containsAll(entries);
  }

  @Override
  public int hashCode() {
    return contentHash;
  }
}
