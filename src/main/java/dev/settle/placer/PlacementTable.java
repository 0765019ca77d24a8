package dev.settle.placer;

import dev.settle.io.Escapes;
import dev.settle.io.JsonOutput;
import dev.settle.io.Utf8Order;
import dev.settle.lattice.device.DeviceName;
import dev.settle.placer.Diagnostic.Step;
import dev.settle.placer.kernels.Devices;
import dev.settle.placer.kernels.KernelTable;
import dev.settle.tensorflow.Node;
import dev.settle.tensorflow.registry.OpRegistry;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;

/** Some nodes of a placement with their devices, to be written for a program. */
public final class PlacementTable {
  private static final int JSON_VERSION = 1;

  /** A node, and the index of its device or {@link Devices#NONE}. */
  private record Row(String name, int device) {}

  private final Placement placement;
  private final List<Row> rows;
  private final List<Step> reasons;

  private PlacementTable(Placement placement, List<Row> rows, List<Step> reasons) {
    this.placement = placement;
    this.rows = rows;
    this.reasons = reasons;
  }

  /** Returns the nodes of these bodies, in the byte order of their names. */
  public static PlacementTable of(Placement placement, List<PlacedBody> bodies) {
    int size = bodies.stream().mapToInt(body -> body.body().nodes().size()).sum();
    List<Row> rows = new ArrayList<>(size);
    for (PlacedBody body : bodies) {
      for (Node node : body.body().nodes()) {
        rows.add(new Row(body.name(node), body.deviceOrNone(node)));
      }
    }
    rows.sort((a, b) -> Utf8Order.compare(a.name, b.name));
    return new PlacementTable(placement, rows, List.of());
  }

  /** Returns one node, with the reasons for its device. */
  public static PlacementTable explaining(Placement placement, PlacedNode node) {
    Row row = new Row(node.name(), node.body().deviceOrNone(node.node()));
    return new PlacementTable(placement, List.of(row), node.why());
  }

  /**
   * Writes {@code node<TAB>device} lines, with {@code -} for a node that has no device. A table
   * that explains a node has a {@code node<TAB>sentence} line for each step instead.
   */
  public void writeTsv(Writer out) {
    List<String> endings = deviceNames().stream().map(PlacementTable::lineEnd).toList();
    try {
      for (Step step : reasons) {
        out.append(Escapes.tsv(step.node())).append(lineEnd(step.text()));
      }
      for (Row row : reasons.isEmpty() ? rows : List.<Row>of()) {
        out.write(Escapes.tsv(row.name));
        out.write(row.device == Devices.NONE ? lineEnd("-") : endings.get(row.device));
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private static String lineEnd(String field) {
    return "\t" + Escapes.tsv(field) + "\n";
  }

  /** Writes one JSON object with the cluster, the nodes, any reasons, and the diagnostics. */
  public void writeJson(Writer out) {
    List<String> devices = deviceNames();
    JsonOutput.writeObject(
        out,
        json -> {
          json.writeNumberField("version", JSON_VERSION);
          json.writeObjectFieldStart("tensorflow");
          json.writeStringField("ops", OpRegistry.TENSORFLOW_VERSION);
          json.writeStringField("kernels", KernelTable.TENSORFLOW_VERSION);
          json.writeEndObject();
          json.writeFieldName("devices");
          json.writeArray(devices.toArray(new String[0]), 0, devices.size());
          json.writeArrayFieldStart("nodes");
          for (Row row : rows) {
            json.writeStartObject();
            json.writeStringField("name", row.name);
            json.writeStringField(
                "device", row.device == Devices.NONE ? null : devices.get(row.device));
            json.writeEndObject();
          }
          json.writeEndArray();
          if (!reasons.isEmpty()) {
            Diagnostics.writeSteps("why", reasons, json);
          }
          Diagnostics.writeJson(placement.diagnostics(), json);
        });
  }

  private List<String> deviceNames() {
    return placement.cluster().devices().stream()
        .map(Cluster.Device::name)
        .map(DeviceName::toString)
        .toList();
  }
}
