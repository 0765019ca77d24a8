package dev.settle.graph;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.TreeMap;

/** The dialects that a graph knows. Instances are immutable, and threads may share them. */
public final class Dialects {
  private static final DialectLoader LOADER =
      ServiceLoader.load(DialectLoader.class, Dialects.class.getClassLoader()).iterator().next();
  private static final Dialects INSTALLED = new Dialects(Map.of());

  private final Map<String, DialectOps> added;

  private Dialects(Map<String, DialectOps> added) {
    this.added = added;
  }

  /** Returns Settle's dialects and those that jars on the class path provide. */
  public static Dialects installed() {
    return INSTALLED;
  }

  /**
   * Returns these dialects and one more, which replaces any of the same namespace.
   *
   * @throws IllegalArgumentException if its namespace is empty or has a dot
   */
  public Dialects with(DialectOps dialect) {
    String namespace = dialect.namespace();
    if (namespace.isEmpty() || namespace.contains(".")) {
      throw new IllegalArgumentException("'" + namespace + "' cannot be a dialect's namespace");
    }
    Map<String, DialectOps> all = new HashMap<>(added);
    all.put(namespace, dialect);
    return new Dialects(all);
  }

  /** Returns the dialect of that namespace, loading it if this is its first use. */
  public Optional<DialectOps> find(String namespace) {
    DialectOps own = added.get(namespace);
    return Optional.ofNullable(own == null ? LOADER.load(namespace).orElse(null) : own);
  }

  /** Returns the dialect whose namespace stands before the first dot of {@code name}. */
  public Optional<DialectOps> owning(String name) {
    int dot = name.indexOf('.');
    return dot < 0 ? Optional.empty() : find(name.substring(0, dot));
  }

  /** Returns the dialects that code added or jars provide, in the order of their namespaces. */
  public List<DialectOps> extensions() {
    Map<String, DialectOps> all = new TreeMap<>();
    LOADER.provided().forEach(dialect -> all.put(dialect.namespace(), dialect));
    all.putAll(added);
    return List.copyOf(all.values());
  }

  static String standardOp(Trait trait) {
    return LOADER.standardOp(trait);
  }
}
