package dev.settle.tensorflow.export;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Collects what a GraphDef leaves out: one line for each kind, with its first instance. */
final class Warnings {
  private record Instances(String first, int count) {}

  private final Map<String, Instances> kinds = new LinkedHashMap<>();

  void add(String kind, String instance) {
    kinds.merge(
        kind,
        new Instances(instance, 1),
        (seen, unused) -> new Instances(seen.first, seen.count + 1));
  }

  List<String> lines() {
    List<String> lines = new ArrayList<>();
    kinds.forEach(
        (kind, seen) -> {
          String others = seen.count == 1 ? "" : ", and " + (seen.count - 1) + " more";
          lines.add(kind + ": " + seen.first + others);
        });
    return lines;
  }
}
