package dev.settle.facts;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.settle.graph.Op;
import dev.settle.io.JsonOutput;
import java.io.IOException;
import java.io.Writer;
import java.util.List;

/** Writes a {@link NodeTable} as one line of JSON. */
public final class NodeJson {
  private static final int VERSION = 1;

  private NodeJson() {}

  /** Writes the answers for {@code nodes}, and if asked the reasons for them. */
  public static void write(NodeTable table, List<Op> nodes, boolean withReasons, Writer out) {
    JsonOutput.writeObject(
        out,
        json -> {
          json.writeNumberField("version", VERSION);
          writeTexts("analyses", table.columns().stream().map(NodeColumn::analysis).toList(), json);
          json.writeArrayFieldStart("nodes");
          for (Op op : nodes) {
            json.writeStartObject();
            writeName(op, json);
            for (NodeColumn column : table.columns()) {
              writeAnswer(column, op, json);
            }
            json.writeEndObject();
          }
          json.writeEndArray();
          if (withReasons) {
            json.writeArrayFieldStart("why");
            for (Op op : nodes) {
              for (NodeColumn column : table.columns()) {
                writeReasons(column, op, json);
              }
            }
            json.writeEndArray();
          }
        });
  }

  private static void writeName(Op op, JsonGenerator json) throws IOException {
    json.writeStringField("function", MemoryTable.functionOf(op));
    json.writeStringField("node", NodeTable.nameOf(op));
  }

  private static void writeAnswer(NodeColumn column, Op op, JsonGenerator json) throws IOException {
    String field = column.analysis().toString();
    if (column instanceof NodeColumn.Order order) {
      writeTexts(field, order.namesOfWritesBefore(op), json);
    } else {
      json.writeBooleanField(field, column.origins(op) > 0);
    }
  }

  private static void writeReasons(NodeColumn column, Op op, JsonGenerator json)
      throws IOException {
    json.writeStartObject();
    json.writeStringField("analysis", column.analysis().toString());
    writeName(op, json);
    json.writeNumberField("origins", column.origins(op));
    json.writeArrayFieldStart("chains");
    for (NodeColumn.Chain chain : column.chains(op, NodeTable.CHAINS_GIVEN)) {
      json.writeStartObject();
      json.writeStringField("origin", chain.origin());
      writeTexts("steps", chain.steps(), json);
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeEndObject();
  }

  private static void writeTexts(String field, List<?> items, JsonGenerator json)
      throws IOException {
    json.writeArrayFieldStart(field);
    for (Object item : items) {
      json.writeString(item.toString());
    }
    json.writeEndArray();
  }
}
