package dev.settle.report.drawing;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.io.CharacterEscapes;
import dev.settle.graph.Op;
import dev.settle.graph.Value;
import dev.settle.io.Escapes;
import dev.settle.report.drawing.Drawing.Arrow;
import dev.settle.report.drawing.Drawing.Box;
import dev.settle.report.drawing.Drawing.Crossing;
import dev.settle.report.drawing.Drawing.Finding;
import dev.settle.report.drawing.Drawing.Place;
import dev.settle.report.drawing.Drawing.Sentence;
import dev.settle.report.drawing.Drawing.Tensor;
import dev.settle.report.drawing.Outline.Entry;
import dev.settle.report.drawing.Outline.GroupEntry;
import java.io.IOException;
import java.io.OutputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Writes a drawing as the JSON that {@code model.js} reads. A table is an object of columns, and a
 * column holds only numbers: text and places are positions in two tables at the end. That halves
 * the size of a page, and a browser parses it several times as fast as a list of objects. Each cell
 * is written as its difference from the one above, which is mostly a single digit.
 */
public final class DrawingJson {
  /** With no {@code <} in it, the JSON cannot end its script element or open a comment. */
  private static final class NoMarkup extends CharacterEscapes {
    private static final long serialVersionUID = 1L;

    @Override
    public int[] getEscapeCodesForAscii() {
      int[] codes = standardAsciiEscapesForJSON();
      codes['<'] = ESCAPE_STANDARD;
      return codes;
    }

    @Override
    public @Nullable SerializableString getEscapeSequence(int character) {
      return null;
    }
  }

  /** Writes the columns of one table, which {@link #end} closes. */
  public final class Table<R> {
    private final List<R> rows;

    Table(String name, List<R> rows) throws IOException {
      this.rows = rows;
      json.writeObjectFieldStart(name);
    }

    public Table<R> number(String name, ToLongFunction<R> cell) throws IOException {
      json.writeArrayFieldStart(name);
      long above = 0;
      for (R row : rows) {
        long number = cell.applyAsLong(row);
        json.writeNumber(number - above);
        above = number;
      }
      json.writeEndArray();
      return this;
    }

    public Table<R> text(String name, Function<R, String> cell) throws IOException {
      return number(name, row -> positionOf(cell.apply(row), texts));
    }

    public Table<R> word(String name, Function<R, Enum<?>> cell) throws IOException {
      return text(name, row -> cell.apply(row).name().toLowerCase(Locale.ROOT));
    }

    public Table<R> place(String name, Function<R, Place> cell) throws IOException {
      return number(name, row -> positionOf(cell.apply(row), places));
    }

    public void end() throws IOException {
      json.writeEndObject();
    }
  }

  private final JsonGenerator json;
  private final Map<String, Integer> texts = new LinkedHashMap<>();
  private final Map<Place, Integer> places = new LinkedHashMap<>();

  private DrawingJson(JsonGenerator json) {
    this.json = json;
  }

  public static void write(String title, Drawing drawing, Outline outline, OutputStream out)
      throws IOException {
    try (JsonGenerator json = new JsonFactory().createGenerator(out)) {
      json.disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET).setCharacterEscapes(new NoMarkup());
      DrawingJson writer = new DrawingJson(json);
      json.writeStartObject();
      json.writeStringField("title", Escapes.terminal(title));
      writer.writeBoxes(drawing);
      writer.writeOutline(outline);
      writer.writeEdges(drawing);
      for (Drawing.Appendix appendix : drawing.appendices) {
        appendix.write(writer);
      }
      writer.writeFindings(drawing.findings);
      json.writeNumberField("omittedNotes", drawing.omittedNotes);
      writer.writeDictionaries();
      json.writeEndObject();
    }
  }

  /** Starts a table of the page's data. */
  public <R> Table<R> table(String name, List<R> rows) throws IOException {
    return new Table<>(name, rows);
  }

  /** Returns the writer of the open object, for a field that is no table. */
  public JsonGenerator generator() {
    return json;
  }

  private static <K> int positionOf(K key, Map<K, Integer> dictionary) {
    return dictionary.computeIfAbsent(key, unused -> dictionary.size());
  }

  private void writeBoxes(Drawing drawing) throws IOException {
    new Table<>("boxes", drawing.boxes)
        .text("name", Box::name)
        .text("type", Box::type)
        .text("function", Box::function)
        .text("source", Box::source)
        .place("request", Box::request)
        .end();
    Table<Box> views = new Table<>("views", drawing.boxes);
    for (String view : drawing.views) {
      int index = drawing.views.indexOf(view);
      views.place(view, box -> box.places().get(index));
    }
    views.end();
    new Table<>("tensors", drawing.tensors)
        .number("box", Tensor::box)
        .text("name", tensor -> shortName(tensor.value()))
        .text("type", tensor -> tensor.value().type().toString())
        .number("bytes", tensor -> tensor.bytes().orElse(Drawing.NONE))
        .end();
    new Table<>("reasons", ReasonTemplate.ofReasons(drawing))
        .number("subject", ReasonTemplate::subject)
        .number("box", ReasonTemplate::box)
        .number("other", ReasonTemplate::other)
        .text("text", ReasonTemplate::text)
        .end();
  }

  /** The output of a node is {@code :0} or the like, before which the page puts the node's name. */
  private static String shortName(Value value) {
    // In MLIR text an op may have a node's name, but its values go by their names in the text.
    boolean isOutput =
        value.definingOp().flatMap(Op::nodeName).isPresent() && !value.toString().startsWith("%");
    return isOutput ? ":" + value.index() : value.name().orElse("result " + value.index());
  }

  private void writeOutline(Outline outline) throws IOException {
    new Table<>("groups", outline.groups)
        .word("kind", GroupEntry::kind)
        .text("label", group -> group.entry().label())
        .number("parent", group -> group.entry().parent())
        .number("body", GroupEntry::body)
        .end();
    new Table<>("leaves", outline.boxes)
        .text("label", Entry::label)
        .number("parent", Entry::parent)
        .end();
  }

  private void writeEdges(Drawing drawing) throws IOException {
    new Table<>("edges", drawing.arrows)
        .number("from", Arrow::from)
        .number("to", Arrow::to)
        .word("kind", Arrow::kind)
        .number("tensor", Arrow::tensor)
        .number("crossing", Arrow::crossing)
        .end();
    new Table<>("crossings", drawing.crossings)
        .number("tensor", Crossing::tensor)
        .place("from", Crossing::from)
        .place("to", Crossing::to)
        .end();
  }

  private void writeFindings(List<Finding> findings) throws IOException {
    json.writeArrayFieldStart("findings");
    for (Finding finding : findings) {
      json.writeStartObject();
      json.writeStringField("severity", finding.diagnostic().severity().id());
      json.writeStringField("code", finding.diagnostic().code().id());
      json.writeStringField("message", Escapes.terminal(finding.diagnostic().message()));
      json.writeStringField("fix", Escapes.terminal(finding.diagnostic().fix().text()));
      json.writeArrayFieldStart("boxes");
      for (int box : finding.boxes()) {
        json.writeNumber(box);
      }
      json.writeEndArray();
      new Table<>("chain", finding.chain())
          .number("box", Sentence::box)
          .text("text", Sentence::text)
          .end();
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  private void writeDictionaries() throws IOException {
    json.writeArrayFieldStart("places");
    for (Place place : places.keySet()) {
      int[] devices = place.devices().stream().mapToInt(name -> positionOf(name, texts)).toArray();
      json.writeArray(devices, 0, devices.length);
    }
    json.writeEndArray();
    json.writeArrayFieldStart("texts");
    for (String text : texts.keySet()) {
      // A browser, like a terminal, hides control characters and obeys marks that reorder text.
      json.writeString(Escapes.terminal(text));
    }
    json.writeEndArray();
  }
}
