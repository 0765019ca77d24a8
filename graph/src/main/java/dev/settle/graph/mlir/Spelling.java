package dev.settle.graph.mlir;

import dev.settle.graph.OpGraph;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What a file says that the IR has no place for, kept with the graph so that it prints again. */
final class Spelling {
  private final Map<String, Set<String>> properties = new HashMap<>();
  private final List<String> metadata = new ArrayList<>();

  static Spelling of(OpGraph graph) {
    return graph.extension(Spelling.class, Spelling::new);
  }

  /** Notes that one kind of op has these attributes in its {@code <{...}>}. */
  void addProperties(String opName, Collection<String> keys) {
    properties.computeIfAbsent(opName, unused -> new HashSet<>()).addAll(keys);
  }

  Set<String> propertiesOf(String opName) {
    return properties.getOrDefault(opName, Set.of());
  }

  /** Notes a {@code {-# ... #-}} section, which holds the bytes of large constants. */
  void addMetadata(String section) {
    metadata.add(section);
  }

  List<String> metadata() {
    return metadata;
  }
}
