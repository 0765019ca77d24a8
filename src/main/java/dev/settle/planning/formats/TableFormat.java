package dev.settle.planning.formats;

import static java.lang.Double.POSITIVE_INFINITY;

import dev.settle.planning.Device;
import dev.settle.planning.Link;
import dev.settle.planning.ProblemBuilder;
import dev.settle.planning.Task;
import dev.settle.planning.Tensor;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** The format with a table of run times, task by processor, and a transfer time on each edge. */
final class TableFormat {
  /** An edge's cost is already a time, so it counts as that many bytes over this link. */
  private static final Link UNIT = new Link(0, 1);

  private TableFormat() {}

  static void read(Json root, ProblemBuilder builder) {
    int processors = AcceleratorFormat.deviceCount(root.get("processors"));
    Names names = new Names("node");
    List<List<Json>> table = new ArrayList<>();
    for (Json task : root.get("tasks").list()) {
      builder.task(new Task(names.declare(task.get("id")), 0, false), ProblemBuilder.ALONE);
      List<Json> row = task.get("time").list();
      if (row.size() != processors) {
        throw task.get("time")
            .error("has " + row.size() + " times for " + processors + " processors");
      }
      table.add(row);
    }
    for (Json edge : root.get("edges").list()) {
      Tensor tensor = builder.tensor(names.find(edge.get("source")), edge.get("time").cost(), 0);
      builder.edge(tensor, names.find(edge.get("target")));
    }
    for (int processor = 0; processor < processors; processor++) {
      int column = processor;
      Device device = new Device("processor:" + processor, true, POSITIVE_INFINITY, UNIT);
      double[] times = table.stream().mapToDouble(row -> row.get(column).cost()).toArray();
      builder.devices(List.of(device), times, new BitSet());
    }
    builder.network((from, to) -> UNIT);
  }
}
