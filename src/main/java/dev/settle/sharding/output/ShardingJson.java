package dev.settle.sharding.output;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.settle.io.JsonOutput;
import dev.settle.lattice.sharding.Axis;
import dev.settle.lattice.sharding.Mesh;
import dev.settle.sharding.ShardingComparison;
import dev.settle.sharding.ShardingComparison.Change;
import dev.settle.sharding.ShardingPrediction;
import dev.settle.sharding.Traffic;
import dev.settle.sharding.check.CheckOptions;
import dev.settle.sharding.check.ShardingCheck;
import dev.settle.sharding.check.ShardingCheckOutput;
import dev.settle.sharding.cost.Collective;
import dev.settle.sharding.program.OpInstance;
import dev.settle.sharding.program.Program;
import dev.settle.sharding.program.Row;
import dev.settle.sharding.propagation.Shardings;
import dev.settle.sharding.source.ValueNames;
import dev.settle.sharding.why.Why;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Optional;

/** A prediction as one JSON object. */
public final class ShardingJson {
  private static final int VERSION = 1;

  /** What a prediction costs, worked out before anything is written. */
  private record Costs(
      Program program, List<Collective> collectives, long arguments, long outputs, long peak) {
    Costs(ShardingPrediction of) {
      this(of.program(), of.collectives(), of.argumentBytes(), of.outputBytes(), of.peakBytes());
    }
  }

  private record Baseline(Costs costs, List<Change> changes) {}

  private final Shardings shardings;
  private final Costs costs;
  private final ShardingCheck check;
  private final Optional<Baseline> baseline;

  private ShardingJson(ShardingPrediction prediction, Optional<Baseline> baseline) {
    this.shardings = prediction.shardings();
    this.costs = new Costs(prediction);
    this.check = prediction.check(CheckOptions.QUICK);
    this.baseline = baseline;
  }

  /** Holds the meshes, every value, the collectives, the memory and the findings. */
  public static ShardingJson of(ShardingPrediction prediction) {
    return new ShardingJson(prediction, Optional.empty());
  }

  /** Holds the prediction that is tried, with what it changes and the costs before. */
  public static ShardingJson of(ShardingComparison comparison) {
    Baseline baseline = new Baseline(new Costs(comparison.before()), comparison.changes());
    return new ShardingJson(comparison.after(), Optional.of(baseline));
  }

  /** Writes an object that holds just the explanation of one value. */
  public static void write(Why why, Writer out) {
    JsonOutput.writeObject(
        out,
        json -> {
          json.writeNumberField("version", VERSION);
          json.writeObjectFieldStart("why");
          why.writeFields(json);
          json.writeEndObject();
        });
  }

  /** Writes the object on one line. */
  public void write(Writer out) {
    JsonOutput.writeObject(
        out,
        json -> {
          json.writeNumberField("version", VERSION);
          writeMeshes(shardings.program(), json);
          writeValues(json);
          writeCosts(costs, json);
          ShardingCheckOutput.writeDiagnostics(check, json);
          if (baseline.isPresent()) {
            writeBaseline(baseline.get(), json);
          }
        });
  }

  private void writeValues(JsonGenerator json) throws IOException {
    json.writeArrayFieldStart("values");
    for (Row row : shardings.program().rows()) {
      json.writeStartObject();
      writeName(row, json);
      json.writeStringField("sharding", shardings.text(row));
      Optional<String> name = ValueNames.pythonName(row);
      if (name.isPresent()) {
        json.writeStringField("name", name.get());
      }
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  private static void writeBaseline(Baseline baseline, JsonGenerator json) throws IOException {
    json.writeArrayFieldStart("changes");
    for (Change change : baseline.changes) {
      json.writeStartObject();
      writeName(change.row(), json);
      json.writeStringField("before", change.before());
      json.writeStringField("after", change.after());
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeObjectFieldStart("before");
    writeMeshes(baseline.costs.program, json);
    writeCosts(baseline.costs, json);
    json.writeEndObject();
  }

  private static void writeMeshes(Program program, JsonGenerator json) throws IOException {
    json.writeObjectFieldStart("meshes");
    for (Mesh mesh : program.meshes()) {
      json.writeObjectFieldStart(mesh.name());
      for (Axis axis : mesh.axes()) {
        json.writeNumberField(axis.name(), axis.size());
      }
      json.writeEndObject();
    }
    json.writeEndObject();
  }

  private static void writeCosts(Costs costs, JsonGenerator json) throws IOException {
    json.writeArrayFieldStart("collectives");
    for (Collective collective : costs.collectives) {
      writeCollective(collective, costs.program, json);
    }
    json.writeEndArray();
    json.writeNumberField("trafficBytes", Traffic.of(costs.collectives).bytes());
    json.writeNumberField("argumentBytes", costs.arguments);
    json.writeNumberField("outputBytes", costs.outputs);
    json.writeNumberField("peakBytes", costs.peak);
  }

  private static void writeCollective(Collective collective, Program program, JsonGenerator json)
      throws IOException {
    OpInstance op = collective.op();
    json.writeStartObject();
    json.writeStringField("kind", collective.kind().toString());
    json.writeStringField("axes", collective.axesText());
    json.writeNumberField("group", collective.group());
    json.writeNumberField("bytes", collective.bytes());
    boolean forOperand = collective.operand().isPresent() && op.resultCount() > 0;
    writeName(program.row(forOperand ? op.result(0) : collective.value()), json);
    json.writeStringField("op", ValueNames.of(op));
    json.writeStringField("moves", ValueNames.of(program.row(collective.value())));
    json.writeNumberField("trips", collective.trips().count());
    json.writeBooleanField("tripsKnown", collective.trips().isKnown());
    json.writeStringField("source", ValueNames.source(op).line().orElse(null));
    json.writeEndObject();
  }

  private static void writeName(Row row, JsonGenerator json) throws IOException {
    json.writeStringField("function", row.path().toString());
    json.writeStringField("value", row.name());
  }
}
