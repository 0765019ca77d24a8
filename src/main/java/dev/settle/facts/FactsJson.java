package dev.settle.facts;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Step;
import dev.settle.graph.Location;
import dev.settle.graph.Op;
import dev.settle.graph.Value;
import dev.settle.io.JsonOutput;
import java.io.IOException;
import java.io.Writer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Writes facts as one JSON object. */
public final class FactsJson {
  private static final int VERSION = 1;

  private FactsJson() {}

  /** Writes the facts of {@code values}, and any explanations. */
  public static void write(
      FactTable table, List<Value> values, List<Explanation> explanations, Writer out) {
    Map<String, Function<Value, String>> columns = new LinkedHashMap<>();
    for (Analysis<?> analysis : table.analyses()) {
      columns.put(analysis.name(), table.column(analysis));
    }
    JsonOutput.writeObject(
        out,
        json -> {
          json.writeNumberField("version", VERSION);
          json.writeFieldName("analyses");
          json.writeArray(columns.keySet().toArray(new String[0]), 0, columns.size());
          json.writeArrayFieldStart("values");
          for (Value value : values) {
            json.writeStartObject();
            json.writeStringField("function", table.functionOf(value));
            json.writeStringField("value", value.toString());
            json.writeBooleanField("reachable", table.solution().isReachable(value));
            for (Map.Entry<String, Function<Value, String>> column : columns.entrySet()) {
              json.writeStringField(column.getKey(), column.getValue().apply(value));
            }
            json.writeEndObject();
          }
          json.writeEndArray();
          if (!explanations.isEmpty()) {
            json.writeArrayFieldStart("why");
            for (Explanation why : explanations) {
              write(why, json);
            }
            json.writeEndArray();
          }
        });
  }

  private static void write(Explanation why, JsonGenerator json) throws IOException {
    json.writeStartObject();
    json.writeStringField("analysis", why.analysis());
    json.writeStringField("function", why.function());
    json.writeStringField("value", why.value().toString());
    json.writeStringField("fact", why.fact());
    json.writeArrayFieldStart("contexts");
    for (Explanation.Context context : why.contexts()) {
      json.writeStartObject();
      json.writeFieldName("calls");
      String[] calls = context.calls().stream().map(Op::toString).toArray(String[]::new);
      json.writeArray(calls, 0, calls.length);
      json.writeStringField("fact", context.fact());
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeNumberField("origins", why.origins());
    json.writeArrayFieldStart("chains");
    for (List<Step<String>> chain : why.chains()) {
      json.writeStartArray();
      for (Step<String> step : chain) {
        write(step, json);
      }
      json.writeEndArray();
    }
    json.writeEndArray();
    json.writeEndObject();
  }

  private static void write(Step<String> step, JsonGenerator json) throws IOException {
    json.writeStartObject();
    json.writeStringField("op", step.op().name());
    json.writeStringField("node", step.op().nodeName().orElse(null));
    Optional<Location.Position> position = step.op().location().position();
    json.writeStringField("position", position.map(Object::toString).orElse(null));
    json.writeStringField("value", step.value().toString());
    json.writeStringField("fact", step.fact());
    json.writeEndObject();
  }
}
