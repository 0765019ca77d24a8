package dev.settle.graph;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** An immutable dictionary of attributes, sorted by name. Many ops can share one. */
public final class Attributes implements Attribute {
  /** The dictionary with no entry. */
  public static final Attributes EMPTY = new Attributes(new TreeMap<>());

  private final String[] names;
  private final Attribute[] values;
  private final List<Symbol> symbols;

  private Attributes(SortedMap<String, ? extends Attribute> entries) {
    this(entries.keySet().toArray(new String[0]), entries.values().toArray(new Attribute[0]));
  }

  private Attributes(String[] names, Attribute[] values) {
    this.names = names;
    this.values = values;
    symbols = symbolsIn(Arrays.asList(values));
  }

  /** Few attributes name a function, and for the others this allocates nothing. */
  static List<Symbol> symbolsIn(List<Attribute> attributes) {
    List<Symbol> named = null;
    for (int i = 0; i < attributes.size(); i++) {
      List<Symbol> more = attributes.get(i).symbols();
      if (!more.isEmpty()) {
        named = named == null ? new ArrayList<>() : named;
        named.addAll(more);
      }
    }
    return named == null ? List.of() : List.copyOf(named);
  }

  /** Returns a dictionary with the given entries. */
  public static Attributes of(Map<String, ? extends Attribute> entries) {
    if (entries.isEmpty()) {
      return EMPTY;
    }
    return entries instanceof SortedMap<String, ? extends Attribute> sorted
            && sorted.comparator() == null
        ? new Attributes(sorted)
        : new Attributes(new TreeMap<>(entries));
  }

  /** Returns a dictionary with one entry. */
  public static Attributes of(String name, Attribute value) {
    return EMPTY.with(name, value);
  }

  /** Returns whether there is no entry. */
  public boolean isEmpty() {
    return names.length == 0;
  }

  /** Returns the names of the entries, in order. */
  public List<String> names() {
    return Collections.unmodifiableList(Arrays.asList(names));
  }

  /** Returns whether there is an entry of that name. */
  public boolean has(String name) {
    return find(name) != null;
  }

  /** Returns the entry of that name. */
  public Optional<Attribute> get(String name) {
    return Optional.ofNullable(find(name));
  }

  /** Returns the entry of that name, if it is of the given kind. */
  public <A extends Attribute> Optional<A> get(String name, Class<A> kind) {
    Attribute value = find(name);
    return kind.isInstance(value) ? Optional.of(kind.cast(value)) : Optional.empty();
  }

  /** Returns the entry of that name, if it is a string, even an empty one. */
  public Optional<String> text(String name) {
    return find(name) instanceof Text text ? Optional.of(text.text()) : Optional.empty();
  }

  /** Returns the low 64 bits of the entry of that name, if it is an integer. */
  public OptionalLong integer(String name) {
    return find(name) instanceof Int number
        ? OptionalLong.of(number.value().longValue())
        : OptionalLong.empty();
  }

  /** Returns whether the entry of that name is {@code true}. */
  public boolean isTrue(String name) {
    return find(name) instanceof Bool flag && flag.value();
  }

  /** Returns the elements of the array of that name, or none if there is no such array. */
  public List<Attribute> elements(String name) {
    return find(name) instanceof Array array ? array.elements().castToList() : List.of();
  }

  /** Returns this dictionary with one entry added or replaced. */
  public Attributes with(String name, Attribute value) {
    int index = Arrays.binarySearch(names, name);
    if (index < 0) {
      return new Attributes(inserted(names, ~index, name), inserted(values, ~index, value));
    }
    Attribute[] replaced = values.clone();
    replaced[index] = value;
    return new Attributes(names, replaced);
  }

  /** Returns this dictionary less the entry of that name. */
  public Attributes without(String name) {
    int index = Arrays.binarySearch(names, name);
    return index < 0 ? this : new Attributes(removed(names, index), removed(values, index));
  }

  private static <T> T[] inserted(T[] items, int index, T item) {
    T[] more = Arrays.copyOf(items, items.length + 1);
    System.arraycopy(items, index, more, index + 1, items.length - index);
    more[index] = item;
    return more;
  }

  private static <T> T[] removed(T[] items, int index) {
    T[] fewer = Arrays.copyOf(items, items.length - 1);
    System.arraycopy(items, index + 1, fewer, index, fewer.length - index);
    return fewer;
  }

  /** Returns a copy of the entries, which the caller may change. */
  public SortedMap<String, Attribute> toMap() {
    SortedMap<String, Attribute> entries = new TreeMap<>();
    for (int i = 0; i < names.length; i++) {
      entries.put(names[i], values[i]);
    }
    return entries;
  }

  @Override
  public List<Symbol> symbols() {
    return symbols;
  }

  private @Nullable Attribute find(String name) {
    int index = Arrays.binarySearch(names, name);
    return index < 0 ? null : values[index];
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Attributes that
        && Arrays.equals(names, that.names)
        && Arrays.equals(values, that.values);
  }

  @Override
  public int hashCode() {
    return 31 * Arrays.hashCode(names) + Arrays.hashCode(values);
  }

  @Override
  public String toString() {
    StringBuilder text = new StringBuilder("{");
    for (int i = 0; i < names.length; i++) {
      text.append(i == 0 ? "" : ", ").append(Literals.identifier(names[i]));
      if (!(values[i] instanceof Unit)) {
        text.append(" = ").append(values[i]);
      }
    }
    return text.append('}').toString();
  }
}
