package dev.settle.report.calls;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.settle.io.Escapes;
import dev.settle.jit.JitOptions;
import dev.settle.lattice.device.DeviceName;
import dev.settle.placer.Cluster;
import dev.settle.placer.Code;
import dev.settle.placer.PlacedBody;
import dev.settle.placer.PlacedCalls;
import dev.settle.placer.PlacedCalls.Call;
import dev.settle.placer.Placement;
import dev.settle.placer.PlacerOptions;
import dev.settle.placer.check.Check;
import dev.settle.placer.check.Copy;
import dev.settle.placer.check.CopyTotal;
import dev.settle.report.drawing.Drawing;
import dev.settle.report.drawing.DrawingJson;
import dev.settle.tensorflow.MetaGraph;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * Writes the field {@code placement}, which {@code calls.js} and {@code placement-sidebar.js} read.
 * Its counts can be too large to store as differences, so it is plain JSON and not tables.
 */
public record PlacementJson(
    Check check, BodyBoxes boxes, Optional<ClusterColumn> clusters, boolean opensOnClusters)
    implements Drawing.Appendix {
  /** Returns whether a copy is a row of the drawing's crossings. */
  public static boolean isCrossing(Copy copy) {
    return copy.code() != Code.HOST_MEMORY_COPY;
  }

  @Override
  public void write(DrawingJson json) throws IOException {
    writeField(json.generator());
    if (clusters.isPresent()) {
      json.table("clusters", clusters.get().memberships())
          .text("name", ClusterColumn.Membership::cluster)
          .text("reason", ClusterColumn.Membership::reason)
          .end();
    }
  }

  private void writeField(JsonGenerator json) throws IOException {
    Cluster cluster = check.placement().cluster();
    json.writeObjectFieldStart("placement");
    writeTexts("devices", cluster.devices().stream().map(Cluster.Device::name).toList(), json);
    writeTexts("options", options(), json);
    json.writeBooleanField("opensOnClusters", opensOnClusters && clusters.isPresent());
    json.writeArrayFieldStart("bodies");
    for (int body = 0; body < boxes.graph().bodies().size(); body++) {
      writeBody(body, json);
    }
    json.writeEndArray();
    json.writeObjectFieldStart("legends");
    writeLegend("device", Legend.ofDevices(boxes), json);
    if (clusters.isPresent()) {
      writeLegend("cluster", clusters.get().legend(), json);
    }
    json.writeEndObject();
    Optional<String> differing = PlaceDifference.first(check.placement());
    if (differing.isPresent()) {
      json.writeStringField("placeDiffersAt", Escapes.terminal(differing.get()));
    }
    writeCopies(json);
    json.writeEndObject();
  }

  /** Returns the options that give this page, with those that are at their default left out. */
  private List<String> options() {
    Placement placement = check.placement();
    PlacerOptions session = placement.options();
    List<String> options = new ArrayList<>();
    if (session.soft()) {
      options.add("--soft");
    }
    if (!session.client().equals(DeviceName.ANY)) {
      options.add("--client " + session.client());
    }
    if (session.customOpsOnCpu()) {
      options.add("--custom-ops-on-cpu");
    }
    if (session.inline()) {
      options.add("--inline");
    }
    Optional<MetaGraph> meta = placement.model().metaGraph();
    meta.filter(one -> !one.tags().isEmpty()).ifPresent(one -> options.add("--tags " + one));
    clusters.ifPresent(column -> options.addAll(optionsOf(column.options())));
    return options;
  }

  private static List<String> optionsOf(JitOptions jit) {
    List<String> options = new ArrayList<>();
    options.add("--jit " + jit.level().name().toLowerCase(Locale.ROOT));
    if (jit.minSize() != JitOptions.DEFAULT.minSize()) {
      options.add("--min " + jit.minSize());
    }
    if (jit.maxSize() != JitOptions.DEFAULT.maxSize()) {
      options.add("--max " + jit.maxSize());
    }
    return options;
  }

  private void writeBody(int body, JsonGenerator json) throws IOException {
    PlacedCalls graph = boxes.graph();
    PlacedBody placed = graph.bodies().get(body);
    json.writeStartObject();
    json.writeStringField("name", Escapes.terminal(placed.body().name()));
    json.writeStringField("firstPath", Escapes.terminal(placed.path()));
    json.writeNumberField("start", boxes.start(body));
    json.writeNumberField("size", placed.body().nodes().size());
    json.writeNumberField("pathCount", graph.pathCount(body));
    json.writeArrayFieldStart("calls");
    for (Call call : graph.callsTo(body)) {
      json.writeStartObject();
      json.writeNumberField("box", boxes.of(call));
      json.writeStringField("path", Escapes.terminal(call.path()));
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeEndObject();
  }

  private void writeCopies(JsonGenerator json) throws IOException {
    json.writeArrayFieldStart("callsOfCrossing");
    List<Copy> withinDevices = new ArrayList<>();
    for (Copy copy : check.copies()) {
      if (isCrossing(copy)) {
        json.writeNumber(copy.calls());
      } else {
        withinDevices.add(copy);
      }
    }
    json.writeEndArray();
    if (!withinDevices.isEmpty()) {
      json.writeStringField("hostCopies", CopyTotal.of(withinDevices).describe());
      json.writeStringField("allCopies", CopyTotal.of(check.copies()).describe());
    }
  }

  private static void writeLegend(String view, Legend legend, JsonGenerator json)
      throws IOException {
    json.writeArrayFieldStart(view);
    for (Legend.Row row : legend.rows()) {
      json.writeStartObject();
      json.writeNumberField("box", row.box());
      json.writeNumberField("count", row.count());
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  private static void writeTexts(String field, List<?> items, JsonGenerator json)
      throws IOException {
    json.writeArrayFieldStart(field);
    for (Object item : items) {
      json.writeString(Escapes.terminal(item.toString()));
    }
    json.writeEndArray();
  }
}
