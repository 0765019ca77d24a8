package dev.settle.report.sharding;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.settle.report.drawing.Drawing;
import dev.settle.report.sharding.ShardingTables.CollectiveRow;
import dev.settle.report.sharding.ShardingTables.ValueRow;
import dev.settle.sharding.ShardingPrediction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Words a sketch's shardings and collectives as attributes for DOT and GraphML. */
public final class ShardingAttributes {
  private final Drawing drawing;
  private final Map<Integer, List<ValueRow>> valuesByBox;
  private final Map<Integer, List<String>> collectivesByArrow = new HashMap<>();

  /** Draws a prediction, without the reasons and findings that only a page shows. */
  public ShardingAttributes(ShardingPrediction prediction) {
    ShardingSketch sketch = new ShardingSketch(prediction.shardings());
    CollectiveArrows.add(sketch, prediction.program(), prediction.collectives());
    ShardingTables tables = sketch.tables;
    drawing = sketch.drawing;
    valuesByBox = tables.values.stream().collect(groupingBy(ValueRow::box));
    for (ShardingTables.Carried carried : tables.carried) {
      collectivesByArrow
          .computeIfAbsent(carried.arrow(), unused -> new ArrayList<>())
          .add(describe(tables.collectives.get(carried.collective())));
    }
  }

  public Drawing drawing() {
    return drawing;
  }

  /** Returns the sharding of each result of a box, with {@code "; "} between them. */
  public String sharding(int box) {
    Map<String, List<ValueRow>> results =
        valuesByBox.getOrDefault(box, List.of()).stream()
            .collect(groupingBy(ValueRow::name, LinkedHashMap::new, toList()));
    return results.values().stream().map(ShardingAttributes::ofCalls).collect(joining("; "));
  }

  /** Returns a phrase for each collective on an arrow. */
  public List<String> collectives(int arrow) {
    return collectivesByArrow.getOrDefault(arrow, List.of());
  }

  private static String ofCalls(List<ValueRow> calls) {
    if (calls.stream().map(ValueRow::sharding).distinct().count() == 1) {
      return calls.get(0).sharding();
    }
    return calls.stream()
        .map(call -> call.sharding() + " in " + call.path())
        .collect(joining(", "));
  }

  private static String describe(CollectiveRow collective) {
    String axes = collective.axes().isEmpty() ? "" : " over " + collective.axes();
    String phrase = collective.kind() + axes + ", " + collective.bytes() + " bytes";
    if (collective.trips().isEmpty()) {
      return phrase + ", unknown trips";
    }
    long trips = collective.trips().getAsLong();
    return trips == 1 ? phrase : phrase + ", " + trips + " trips";
  }
}
