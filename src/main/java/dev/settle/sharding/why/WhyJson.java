package dev.settle.sharding.why;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.settle.graph.Location;
import dev.settle.sharding.explain.Blocker;
import dev.settle.sharding.explain.Link;
import dev.settle.sharding.order.Contest;
import dev.settle.sharding.program.OpInstance;
import dev.settle.sharding.program.Row;
import dev.settle.sharding.source.Source;
import dev.settle.sharding.source.ValueNames;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Writes an explanation as JSON. What is not known is null. */
final class WhyJson {
  private final JsonGenerator json;

  private WhyJson(JsonGenerator json) {
    this.json = json;
  }

  static void writeFields(Why why, JsonGenerator json) throws IOException {
    WhyJson out = new WhyJson(json);
    out.writeRow(why.row());
    json.writeStringField("sharding", why.sharding());
    out.writeSource(ValueNames.source(why.row()));
    json.writeArrayFieldStart("axes");
    for (Why.Copy copy : why.copies()) {
      for (Link link : copy.links()) {
        out.writeAxis(copy, link);
      }
    }
    json.writeEndArray();
    json.writeArrayFieldStart("blockers");
    for (Why.Copy copy : why.copies()) {
      for (Blocker blocker : copy.blockers()) {
        out.writeBlocker(copy, blocker);
      }
    }
    json.writeEndArray();
    json.writeObjectFieldStart("order");
    json.writeStringField("dependence", id(why.order()));
    json.writeFieldName("others");
    json.writeArray(why.otherOrders().toArray(new String[0]), 0, why.otherOrders().size());
    out.writeText("message", why.contest().map(Contest::sentence));
    json.writeEndObject();
  }

  private void writeAxis(Why.Copy copy, Link link) throws IOException {
    json.writeStartObject();
    json.writeStringField("sharding", copy.sharding());
    json.writeNumberField("dimension", link.dimension());
    json.writeStringField("axis", link.axis().toString());
    writeChain(link.chain());
    json.writeEndObject();
  }

  private void writeBlocker(Why.Copy copy, Blocker blocker) throws IOException {
    json.writeStartObject();
    json.writeStringField("sharding", copy.sharding());
    json.writeNumberField("dimension", blocker.dimension());
    json.writeStringField("kind", blocker.kind().id());
    json.writeStringField("message", blocker.sentence());
    writeOp(blocker.op());
    writeSource(blocker.source());
    writeChain(blocker.stopped().map(Link::chain).orElse(List.of()));
    json.writeEndObject();
  }

  private void writeChain(List<Link> chain) throws IOException {
    json.writeArrayFieldStart("chain");
    for (Link link : chain) {
      json.writeStartObject();
      json.writeStringField("kind", id(link.kind()));
      writeRow(link.row());
      json.writeNumberField("dimension", link.dimension());
      json.writeStringField("axis", link.axis().toString());
      writeOp(link.op());
      writeSource(link.source());
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  private void writeRow(Row row) throws IOException {
    json.writeStringField("function", row.path().toString());
    json.writeStringField("value", row.name());
  }

  private void writeOp(Optional<OpInstance> op) throws IOException {
    writeText("op", op.map(ValueNames::of));
  }

  private void writeSource(Source source) throws IOException {
    writeText("name", source.name());
    writeText("file", source.position().map(Location.Position::file));
    json.writeObjectField("line", source.position().map(Location.Position::line).orElse(null));
  }

  private void writeText(String field, Optional<String> text) throws IOException {
    json.writeObjectField(field, text.orElse(null));
  }

  static String id(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }
}
