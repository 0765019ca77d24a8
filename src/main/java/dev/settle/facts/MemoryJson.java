package dev.settle.facts;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.settle.dataflow.analyses.memory.Bytes;
import dev.settle.dataflow.analyses.memory.PeakMemory.Peak;
import dev.settle.facts.MemoryTable.Reason;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.io.JsonOutput;
import java.io.IOException;
import java.io.Writer;
import java.util.List;

/** Writes a {@link MemoryTable} as one JSON object. */
public final class MemoryJson {
  private static final int VERSION = 1;

  private final MemoryTable table;
  private final JsonGenerator json;

  private MemoryJson(MemoryTable table, JsonGenerator json) {
    this.table = table;
    this.json = json;
  }

  /** Writes the answers of some ops, with their reasons if asked to, and each function's peak. */
  public static void write(MemoryTable table, List<Op> ops, boolean withReasons, Writer out) {
    JsonOutput.writeObject(out, json -> new MemoryJson(table, json).writeFields(ops, withReasons));
  }

  private void writeFields(List<Op> ops, boolean withReasons) throws IOException {
    json.writeNumberField("version", VERSION);
    json.writeArrayFieldStart("analyses");
    for (MemoryAnalysis analysis : table.analyses()) {
      json.writeString(analysis.toString());
    }
    json.writeEndArray();
    json.writeArrayFieldStart("ops");
    for (Op op : ops) {
      writeRow(op, withReasons);
    }
    json.writeEndArray();
    if (table.peakMemory().isPresent()) {
      json.writeArrayFieldStart("peaks");
      for (Peak peak : table.peakMemory().get().peaks()) {
        json.writeStartObject();
        writeOp(peak.op());
        writeBytes("peak-memory", peak.bytes());
        writeBytes("arguments", peak.arguments());
        json.writeEndObject();
      }
      json.writeEndArray();
    }
  }

  private void writeRow(Op op, boolean withReasons) throws IOException {
    json.writeStartObject();
    writeOp(op);
    json.writeBooleanField("reachable", table.isReachable(op));
    if (table.isRead(op)) {
      json.writeArrayFieldStart("last-write");
      for (Op writer : table.writers(op)) {
        json.writeStartObject();
        writeOp(writer);
        json.writeEndObject();
      }
      json.writeEndArray();
    }
    if (table.bytes(op).isPresent()) {
      writeBytes("peak-memory", table.bytes(op).get());
    }
    if (withReasons) {
      json.writeArrayFieldStart("why");
      for (MemoryAnalysis analysis : table.analyses()) {
        for (Reason reason : table.reasons(analysis, op)) {
          writeReason(reason);
        }
      }
      json.writeEndArray();
    }
    json.writeEndObject();
  }

  private void writeReason(Reason reason) throws IOException {
    json.writeStartObject();
    json.writeStringField("analysis", reason.analysis().toString());
    json.writeNumberField("chain", reason.chain());
    json.writeStringField("subject", reason.subject());
    if (reason.op().isPresent()) {
      writeOp(reason.op().get());
    }
    json.writeEndObject();
  }

  private void writeOp(Op op) throws IOException {
    json.writeStringField(
        "function", Func.of(op).map(Func::name).orElseGet(() -> MemoryTable.functionOf(op)));
    json.writeStringField("op", op.name());
    json.writeStringField("node", op.nodeName().orElse(null));
    json.writeStringField("value", op.resultCount() == 0 ? null : op.result(0).toString());
    json.writeStringField("position", op.location().position().map(Object::toString).orElse(null));
  }

  /** The total is null when a size is unknown, so that no reader takes it for small. */
  private void writeBytes(String field, Bytes bytes) throws IOException {
    json.writeObjectFieldStart(field);
    json.writeFieldName("bytes");
    if (bytes.isExact()) {
      json.writeNumber(bytes.known());
    } else {
      json.writeNull();
    }
    json.writeNumberField("knownBytes", bytes.known());
    json.writeNumberField("unknownSizes", bytes.unknownSizes());
    json.writeEndObject();
  }
}
