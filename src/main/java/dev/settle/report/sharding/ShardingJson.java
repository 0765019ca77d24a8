package dev.settle.report.sharding;

import static dev.settle.report.drawing.Drawing.NONE;

import dev.settle.report.drawing.DrawingJson;
import dev.settle.report.sharding.ShardingTables.Carried;
import dev.settle.report.sharding.ShardingTables.CollectiveRow;
import dev.settle.report.sharding.ShardingTables.MemoryRow;
import dev.settle.report.sharding.ShardingTables.MeshRow;
import dev.settle.report.sharding.ShardingTables.OrderRemark;
import dev.settle.report.sharding.ShardingTables.Origin;
import dev.settle.report.sharding.ShardingTables.Step;
import dev.settle.report.sharding.ShardingTables.Stop;
import dev.settle.report.sharding.ShardingTables.ValueRow;
import java.io.IOException;
import java.util.function.Function;

/** Writes the tables of a sharded program, in the form that {@link DrawingJson} describes. */
final class ShardingJson {
  private ShardingJson() {}

  static void write(ShardingTables tables, DrawingJson json) throws IOException {
    writeSummary(tables, json);
    writeValues(tables, json);
    writeChains(tables, json);
    writeCollectives(tables, json);
  }

  private static void writeSummary(ShardingTables tables, DrawingJson json) throws IOException {
    json.table("meshes", tables.meshes)
        .text("name", MeshRow::name)
        .text("axes", MeshRow::axes)
        .number("devices", MeshRow::devices)
        .end();
    json.table("options", tables.options).text("text", Function.identity()).end();
    json.table("memory", tables.memory)
        .text("name", MemoryRow::name)
        .number("bytes", MemoryRow::bytes)
        .end();
  }

  private static void writeValues(ShardingTables tables, DrawingJson json) throws IOException {
    json.table("jaxNames", tables.jaxNames).text("text", Function.identity()).end();
    json.table("values", tables.values)
        .number("box", ValueRow::box)
        .text("name", ValueRow::name)
        .text("type", ValueRow::type)
        .text("path", ValueRow::path)
        .text("source", ValueRow::source)
        .text("sharding", ValueRow::sharding)
        .place("place", ValueRow::place)
        .number("bytes", value -> value.bytes().orElse(NONE))
        .end();
  }

  private static void writeChains(ShardingTables tables, DrawingJson json) throws IOException {
    json.table("origins", tables.origins)
        .number("value", Origin::value)
        .text("axis", Origin::axis)
        .number("dimension", Origin::dimension)
        .number("step", Origin::step)
        .end();
    json.table("steps", tables.steps)
        .number("previous", Step::previous)
        .number("box", Step::box)
        .number("sentence", Step::sentence)
        .text("source", Step::source)
        .end();
    json.table("stops", tables.stops)
        .number("value", Stop::value)
        .number("box", Stop::box)
        .number("sentence", Stop::sentence)
        .text("source", Stop::source)
        .number("dimension", Stop::dimension)
        .end();
    json.table("orderRemarks", tables.orderRemarks)
        .number("value", OrderRemark::value)
        .number("sentence", OrderRemark::sentence)
        .end();
    tables.sentences.write(json);
  }

  private static void writeCollectives(ShardingTables tables, DrawingJson json) throws IOException {
    json.table("collectives", tables.collectives)
        .number("box", CollectiveRow::box)
        .text("path", CollectiveRow::path)
        .text("kind", CollectiveRow::kind)
        .text("axes", CollectiveRow::axes)
        .text("purpose", CollectiveRow::purpose)
        .number("bytes", CollectiveRow::bytes)
        .number("trips", collective -> collective.trips().orElse(NONE))
        .number("total", CollectiveRow::total)
        .end();
    json.table("carried", tables.carried)
        .number("edge", Carried::arrow)
        .number("collective", Carried::collective)
        .end();
  }
}
