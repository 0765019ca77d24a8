package dev.settle.graph.mlir.text;

import dev.settle.graph.Attribute;
import dev.settle.graph.Attributes;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What a file says that the IR has no place for, kept with the graph so that it prints again.
 *
 * <p>The IR has one dictionary for an op, where MLIR has its properties and its other attributes.
 * For an op that no dialect defines, MLIR keeps the two apart, so two cases need reserved names.
 */
public final class Spelling {
  /** The attribute that holds properties that are no dictionary. */
  private static final String WHOLE = "<properties>";

  /** What stands before the name of an attribute that has the same name as a property. */
  private static final String SHADOWED = "<attribute>";

  /**
   * An op's attributes as its generic form has them.
   *
   * @param properties what stands in {@code <...>}
   * @param others what stands in the dictionary
   */
  public record Parts(Optional<Attribute> properties, Attributes others) {}

  private final Map<String, Set<String>> keysByName = new HashMap<>();
  private final List<@Nullable Attributes> propertiesByOp = new ArrayList<>();
  private final List<String> metadata = new ArrayList<>();

  /** The ops with lower ids were read from the file. */
  private int readOps;

  private Spelling() {}

  /** Returns the spelling of {@code graph}. */
  public static Spelling of(OpGraph graph) {
    return graph.extension(Spelling.class, Spelling::new);
  }

  /** Returns the attributes that stand for {@code <properties>}. */
  public static Attributes asProperties(Attribute properties) {
    return properties instanceof Attributes entries ? entries : Attributes.of(WHOLE, properties);
  }

  /** Returns {@code others}, with another name for each entry that {@code properties} has too. */
  public static Attributes beside(Attributes properties, Attributes others) {
    Attributes apart = others;
    for (String name : properties.names()) {
      if (others.has(name)) {
        apart = apart.without(name).with(SHADOWED + name, others.get(name).orElseThrow());
      }
    }
    return apart;
  }

  /** Notes that some op called {@code opName} has these attributes in its {@code <{...}>}. */
  public void addProperties(String opName, List<String> keys) {
    keysByName.computeIfAbsent(opName, unused -> new HashSet<>()).addAll(keys);
  }

  /** Notes the properties that the file gives an op that no dialect defines. */
  public void setProperties(Op op, Attributes properties) {
    while (propertiesByOp.size() <= op.id()) {
      propertiesByOp.add(null);
    }
    propertiesByOp.set(op.id(), properties);
  }

  /** Notes which attributes of {@code op} the file had as properties, before it is disowned. */
  public void keepProperties(Op op) {
    SortedMap<String, Attribute> properties = op.attributes().toMap();
    properties.keySet().retainAll(keysByName.getOrDefault(op.name(), Set.of()));
    if (!properties.isEmpty()) {
      setProperties(op, Attributes.of(properties));
    }
  }

  /** Notes that all the ops that the graph has so far came from the file. */
  public void finishReading(OpGraph graph) {
    readOps = graph.opIdBound();
  }

  /**
   * Divides the {@code attributes} of {@code op}. An unknown op from the file keeps its own
   * division. Any other follows its dialect, and the ops of its name in the file.
   *
   * @param declared the properties that its dialect declares
   */
  public Parts divide(Op op, Attributes attributes, Set<String> declared) {
    Set<String> seen = keysByName.getOrDefault(op.name(), Set.of());
    Attributes own = op.id() < propertiesByOp.size() ? propertiesByOp.get(op.id()) : null;
    boolean keepsOwn = !op.isRegistered() && op.id() < readOps;
    if (own == null && (keepsOwn || (seen.isEmpty() && declared.isEmpty()))) {
      return new Parts(Optional.empty(), attributes);
    }
    SortedMap<String, Attribute> properties = new TreeMap<>();
    SortedMap<String, Attribute> others = new TreeMap<>();
    for (String name : attributes.names()) {
      Attribute value = attributes.get(name).orElseThrow();
      if (own == null ? seen.contains(name) || declared.contains(name) : own.has(name)) {
        properties.put(name, value);
      } else {
        others.put(op.isRegistered() ? name : unshadowed(name, attributes), value);
      }
    }
    if (properties.isEmpty() && own == null) {
      return new Parts(Optional.empty(), attributes);
    }
    boolean isWhole = !op.isRegistered() && properties.keySet().equals(Set.of(WHOLE));
    Attribute written = isWhole ? properties.get(WHOLE) : Attributes.of(properties);
    return new Parts(Optional.ofNullable(written), Attributes.of(others));
  }

  private static String unshadowed(String name, Attributes all) {
    String plain = name.startsWith(SHADOWED) ? name.substring(SHADOWED.length()) : name;
    return all.has(plain) ? plain : name;
  }

  /** Notes a {@code {-# ... #-}} section, which holds the bytes of large constants. */
  public void addMetadata(String section) {
    metadata.add(section);
  }

  /** Returns the file's {@code {-# ... #-}} sections. */
  public List<String> metadata() {
    return Collections.unmodifiableList(metadata);
  }
}
