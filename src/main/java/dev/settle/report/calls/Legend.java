package dev.settle.report.calls;

import dev.settle.placer.PlacedBody;
import dev.settle.placer.PlacedCalls;
import dev.settle.tensorflow.Node;
import java.math.BigInteger;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;

/** How many ops have each colour, with those of a function counted once for each path of calls. */
final class Legend {
  /** The ops of one colour, and a box that has the colour. */
  record Row(int box, BigInteger count) {}

  private final Map<Object, Row> rows = new LinkedHashMap<>();

  /** Counts the ops on each device, as {@code place --bodies} does. */
  static Legend ofDevices(BodyBoxes boxes) {
    Legend legend = new Legend();
    PlacedCalls graph = boxes.graph();
    for (int body = 0; body < graph.bodies().size(); body++) {
      PlacedBody placed = graph.bodies().get(body);
      for (Node node : placed.body().nodes()) {
        legend.add(placed.deviceIndex(node), boxes.of(body, node), graph.pathCount(body));
      }
    }
    return legend;
  }

  void add(Object colour, int box, BigInteger count) {
    rows.merge(colour, new Row(box, count), (old, more) -> new Row(old.box, old.count.add(count)));
  }

  Collection<Row> rows() {
    return rows.values();
  }
}
