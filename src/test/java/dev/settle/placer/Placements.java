package dev.settle.placer;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.settle.placer.Diagnostic.Step;
import dev.settle.tensorflow.Models;
import java.util.ArrayList;
import java.util.List;

/** Places small models, and reads the results briefly. */
final class Placements {
  static final PlacerOptions STRICT = PlacerOptions.DEFAULT;
  static final PlacerOptions SOFT = PlacerOptions.DEFAULT.withSoft(true);

  private Placements() {}

  static Placement place(String cluster, PlacerOptions options, String... pieces) {
    return Placer.place(Models.of(pieces), Cluster.parse(cluster), options);
  }

  /** Returns the type and id of a node's device, such as {@code GPU:1}, or a dash. */
  static String where(Placement placement, String node) {
    return placement
        .find(node)
        .orElseThrow()
        .device()
        .map(name -> name.type() + ":" + name.id())
        .orElse("-");
  }

  static List<String> why(Placement placement, String node) {
    return texts(placement.find(node).orElseThrow().why());
  }

  static List<String> texts(List<Step> steps) {
    return steps.stream().map(Step::text).toList();
  }

  /** Returns the severity and code of each finding, such as {@code error cycle}. */
  static List<String> kinds(Placement placement) {
    return placement.diagnostics().stream()
        .map(one -> one.severity().id() + " " + one.code().id())
        .toList();
  }

  /** Returns the one finding, which must be of that kind. */
  static Diagnostic only(Placement placement, String kind) {
    assertEquals(List.of(kind), kinds(placement));
    return placement.diagnostics().get(0);
  }

  static String read(String name, String handle, String... parts) {
    List<String> all = new ArrayList<>(List.of(handle, "dtype=DT_FLOAT"));
    all.addAll(List.of(parts));
    return Models.node(name, "ReadVariableOp", all.toArray(new String[0]));
  }
}
