package dev.settle.tensorflow.patch;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.TextFormat;
import dev.settle.graph.Text;
import dev.settle.tensorflow.text.TextField;
import dev.settle.tensorflow.text.TextField.Span;
import dev.settle.tensorflow.text.TextScanner;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Applies a patch to a text-format file, keeping its layout, comments and unknown fields. */
public final class TextPatcher {
  private record Splice(int start, int end, String replacement) {}

  private final byte[] text;
  private final List<Splice> splices = new ArrayList<>();

  private TextPatcher(byte[] text) {
    this.text = text;
  }

  public static void write(Patch patch, byte[] text, OutputStream out) throws IOException {
    TextPatcher patcher = new TextPatcher(text);
    patcher.descend(patch, new TextScanner(text).rest());
    patcher.splices.sort(Comparator.comparingInt(Splice::start).thenComparingInt(Splice::end));
    int copied = 0;
    for (Splice splice : patcher.splices) {
      out.write(text, copied, splice.start() - copied);
      out.write(splice.replacement().getBytes(UTF_8));
      copied = splice.end();
    }
    out.write(text, copied, text.length - copied);
  }

  private void descend(Patch patch, List<TextField> fields) {
    for (TextField field : fields) {
      for (Span message : field.values()) {
        Optional<Patch> inner = patch.next(candidate -> candidate.text.equals(field.name()));
        if (inner.isPresent()) {
          List<TextField> innerFields = message.fields(text);
          descend(inner.get(), innerFields);
          inner.get().device().ifPresent(device -> setDevice(message, innerFields, device.name()));
          inner.get().colocation().ifPresent(all -> setColocation(message, innerFields, all));
        }
      }
    }
  }

  private void setDevice(Span message, List<TextField> fields, String device) {
    List<TextField> old = fields.stream().filter(field -> field.name().equals("device")).toList();
    String value = quoted(device.getBytes(UTF_8));
    if (old.size() == 1 && !device.isEmpty()) {
      Span span = old.get(0).values().get(0);
      splices.add(new Splice(span.start(), span.end(), value));
      return;
    }
    old.forEach(this::remove);
    if (!device.isEmpty()) {
      insert(message, fields, "device: " + value);
    }
  }

  private void setColocation(Span node, List<TextField> fields, List<Text> entries) {
    for (TextField field : fields) {
      if (field.name().equals("attr") && field.values().stream().anyMatch(this::isColocation)) {
        removeColocation(field);
      }
    }
    if (!entries.isEmpty()) {
      String list =
          entries.stream().map(one -> "s: " + quoted(one.bytes())).collect(Collectors.joining(" "));
      insert(node, fields, "attr { key: \"_class\" value { list { " + list + " } } }");
    }
  }

  /** Attributes may be listed in square brackets, and then the others stay. */
  private void removeColocation(TextField field) {
    List<String> others = new ArrayList<>();
    for (Span entry : field.values()) {
      if (!isColocation(entry)) {
        others.add(source(entry));
      }
    }
    if (others.isEmpty()) {
      remove(field);
    } else {
      splices.add(new Splice(field.start(), field.end(), "attr: " + others));
    }
  }

  private boolean isColocation(Span entry) {
    return entry.fields(text).stream()
        .filter(field -> field.name().equals("key"))
        .anyMatch(key -> source(key.values().get(0)).replaceAll("[\"'\\s]", "").equals("_class"));
  }

  /** Removes a field, and its line if nothing else is on it. */
  private void remove(TextField field) {
    int start = indentStart(field.start());
    int end = field.end();
    while (isBlank(text[end]) || text[end] == '\r') {
      end++;
    }
    if (text[start - 1] == '\n' && text[end] == '\n') {
      splices.add(new Splice(start, end + 1, ""));
    } else {
      splices.add(new Splice(text[start - 1] == '\n' ? field.start() : start, field.end(), ""));
    }
  }

  /** Adds a field before the attributes, or else last, on a line of its own if the others are. */
  private void insert(Span message, List<TextField> fields, String field) {
    int anchor =
        fields.stream()
            .filter(other -> other.name().equals("attr"))
            .mapToInt(TextField::start)
            .findFirst()
            .orElse(message.end() - 1);
    int at = indentStart(anchor);
    if (text[at - 1] != '\n') {
      splices.add(new Splice(at, at, " " + field));
      return;
    }
    int model = fields.isEmpty() ? anchor : fields.get(0).start();
    String margin = source(new Span(indentStart(model), model, false));
    splices.add(new Splice(at, at, margin + field + (text[at - 2] == '\r' ? "\r\n" : "\n")));
  }

  private int indentStart(int position) {
    int start = position;
    while (isBlank(text[start - 1])) {
      start--;
    }
    return start;
  }

  private static boolean isBlank(byte character) {
    return character == ' ' || character == '\t';
  }

  private String source(Span span) {
    return new String(text, span.start(), span.end() - span.start(), UTF_8);
  }

  private static String quoted(byte[] bytes) {
    return '"' + TextFormat.escapeBytes(bytes) + '"';
  }
}
