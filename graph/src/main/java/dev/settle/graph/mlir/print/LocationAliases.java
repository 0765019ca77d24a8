package dev.settle.graph.mlir.print;

import dev.settle.graph.Location;
import dev.settle.graph.mlir.text.LocationText;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;

/** Gives each distinct location an alias, since the call stacks of a model's ops mostly repeat. */
final class LocationAliases {
  private final IdentityHashMap<Location, String> byIdentity = new IdentityHashMap<>();
  private final Map<String, String> bySpelling = new HashMap<>();
  private final StringBuilder definitions = new StringBuilder();

  /** Appends the alias of {@code location}, defining it and those of its parts if they are new. */
  void append(Location location, StringBuilder text) {
    String alias = byIdentity.get(location);
    if (alias == null) {
      StringBuilder spelling = new StringBuilder();
      LocationText.append(location, spelling, this::append);
      alias = bySpelling.computeIfAbsent(spelling.toString(), this::define);
      byIdentity.put(location, alias);
    }
    text.append(alias);
  }

  private String define(String spelling) {
    String alias = "#loc" + bySpelling.size();
    definitions.append(alias).append(" = loc(").append(spelling).append(")\n");
    return alias;
  }

  CharSequence definitions() {
    return definitions;
  }
}
