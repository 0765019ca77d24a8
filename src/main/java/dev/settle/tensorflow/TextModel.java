package dev.settle.tensorflow;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Message;
import com.google.protobuf.TextFormat;
import dev.settle.graph.InputException;
import dev.settle.graph.Location;
import dev.settle.io.Spelling;
import dev.settle.tensorflow.text.TextField;
import dev.settle.tensorflow.text.TextField.Span;
import dev.settle.tensorflow.text.TextScanner;
import dev.settle.tensorflow.wire.Wire;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.tensorflow.proto.GraphDef;
import org.tensorflow.proto.MetaGraphDef;
import org.tensorflow.proto.SavedModel;

/** Reads a model in protobuf's text format. */
final class TextModel {
  /** The types that are newer than the generated classes. The parser takes them by number. */
  private static final Map<String, String> NEWER_TYPES =
      Map.of(
          "DT_FLOAT8_E4M3FNUZ", "26",
          "DT_FLOAT8_E4M3B11FNUZ", "27",
          "DT_FLOAT8_E5M2FNUZ", "28",
          "DT_INT2", "31",
          "DT_UINT2", "32");

  private final Path path;
  private final byte[] text;

  /** The text less what the parser does not know, with all else in the same line and column. */
  private final byte[] known;

  private int offset;
  private int line = 1;
  private int column = 1;

  private TextModel(Path path, byte[] text) {
    this.path = path;
    this.text = text;
    this.known = text.clone();
    this.offset = TextScanner.startOf(text);
  }

  /** Tells the format by the first field that only one of them has. MLIR text has none. */
  static Optional<Format> formatOf(byte[] text) {
    TextScanner fields = new TextScanner(text);
    try {
      for (; fields.hasNext() && !fields.nextName().equals("module"); fields.next()) {
        switch (fields.nextName()) {
          case "node", "library", "versions", "version", "debug_info" -> {
            return Optional.of(Format.GRAPH_DEF);
          }
          case "meta_info_def", "graph_def" -> {
            return Optional.of(Format.META_GRAPH_DEF);
          }
          case "saved_model_schema_version", "meta_graphs" -> {
            return Optional.of(Format.SAVED_MODEL);
          }
          default -> {}
        }
      }
      return Optional.empty();
    } catch (TextScanner.Malformed other) {
      return Optional.empty();
    }
  }

  static ModelFile read(Path path, byte[] text, Format format) {
    TextModel reader = new TextModel(path, text);
    reader.requireEndedComments();
    try {
      List<TextField> top = new TextScanner(text).rest();
      Wire message = reader.toBinary(top, format);
      return new ModelFile(path, format, Optional.of(text), message, reader.places(top, format));
    } catch (TextScanner.Malformed failure) {
      String problem = String.valueOf(failure.getMessage());
      throw new InputException(reader.position(failure.offset), problem, failure);
    }
  }

  /** TensorFlow would silently take the lines after a lone CR for more of the comment. */
  private void requireEndedComments() {
    boolean inComment = false;
    for (int i = 0; i + 1 < text.length; i++) {
      inComment = text[i] == '#' || (inComment && text[i] != '\n');
      if (inComment && text[i] == '\r' && text[i + 1] != '\n' && text[i + 1] != '\r') {
        throw new InputException(
            position(i), "a lone CR does not end a comment; save the file with LF or CRLF");
      }
    }
  }

  private Wire toBinary(List<TextField> top, Format format) {
    Message.Builder message =
        switch (format) {
          case GRAPH_DEF -> GraphDef.newBuilder();
          case META_GRAPH_DEF -> MetaGraphDef.newBuilder();
          case SAVED_MODEL -> SavedModel.newBuilder();
        };
    hideUnknown(top, message.getDescriptorForType());
    int start = TextScanner.startOf(text);
    try {
      TextFormat.merge(new String(known, start, known.length - start, UTF_8), message);
    } catch (TextFormat.ParseException failure) {
      throw new InputException(
          new Location.Position(path.toString(), failure.getLine(), failure.getColumn()),
          String.valueOf(failure.getMessage()).replaceFirst("^\\d+:\\d+: ", ""),
          failure);
    }
    return new Wire(message.build().toByteArray());
  }

  /** The recursion is safe, since the scanner has limited the depth. */
  private void hideUnknown(List<TextField> fields, Descriptor type) {
    for (TextField field : fields) {
      FieldDescriptor declared = type.findFieldByName(field.name());
      if (declared == null) {
        refuseIfMisspelt(field, type);
        blank(field.start(), field.end());
        continue;
      }
      for (Span value : field.values()) {
        switch (declared.getJavaType()) {
          case MESSAGE -> hideUnknown(value.fields(text), declared.getMessageType());
          case ENUM -> numberNewerType(value);
          default -> {}
        }
      }
    }
  }

  /** An unknown field may come from a newer TensorFlow, but not one that is nearly a known one. */
  private void refuseIfMisspelt(TextField field, Descriptor type) {
    for (FieldDescriptor declared : type.getFields()) {
      if (Spelling.isNear(field.name(), declared.getName())) {
        throw new InputException(
            position(field.start()),
            "%s has no field '%s'; did you mean '%s'?"
                .formatted(type.getName(), field.name(), declared.getName()));
      }
    }
  }

  private void numberNewerType(Span value) {
    String number = NEWER_TYPES.get(new Wire(text, value.start(), value.end()).text());
    if (number != null) {
      blank(value.start(), value.end());
      System.arraycopy(number.getBytes(UTF_8), 0, known, value.start(), number.length());
    }
  }

  private void blank(int start, int end) {
    for (int i = start; i < end; i++) {
      known[i] = text[i] == '\n' ? text[i] : (byte) ' ';
    }
  }

  private List<ModelFile.Places> places(List<TextField> top, Format format) {
    return switch (format) {
      case GRAPH_DEF -> List.of(placesInGraph(top));
      case META_GRAPH_DEF -> List.of(placesInMetaGraph(top));
      case SAVED_MODEL ->
          named(top, "meta_graphs").stream()
              .map(metaGraph -> placesInMetaGraph(metaGraph.fields(text)))
              .toList();
    };
  }

  private ModelFile.Places placesInMetaGraph(List<TextField> metaGraph) {
    return placesInGraph(fieldsOf(named(metaGraph, "graph_def")));
  }

  private ModelFile.Places placesInGraph(List<TextField> graph) {
    List<List<Location>> places = new ArrayList<>();
    places.add(positions(graph, "node"));
    for (Span function : named(fieldsOf(named(graph, "library")), "function")) {
      places.add(positions(function.fields(text), "node_def"));
    }
    return new ModelFile.Places(places);
  }

  private List<Location> positions(List<TextField> fields, String name) {
    List<Location> positions = new ArrayList<>();
    for (TextField field : fields) {
      if (field.name().equals(name)) {
        for (Span value : field.values()) {
          positions.add(position(field.values().size() == 1 ? field.start() : value.start()));
        }
      }
    }
    return positions;
  }

  private static List<Span> named(List<TextField> fields, String name) {
    return fields.stream()
        .filter(field -> field.name().equals(name))
        .flatMap(field -> field.values().stream())
        .toList();
  }

  private List<TextField> fieldsOf(List<Span> messages) {
    return messages.stream().flatMap(message -> message.fields(text).stream()).toList();
  }

  /** Counts lines from the previous offset, since offsets mostly come in rising order. */
  private Location position(int target) {
    if (target < offset) {
      offset = TextScanner.startOf(text);
      line = 1;
      column = 1;
    }
    for (; offset < Math.min(target, text.length); offset++) {
      boolean continuesCharacter = (text[offset] & 0xC0) == 0x80;
      if (text[offset] == '\n') {
        line++;
        column = 1;
      } else if (!continuesCharacter) {
        column++;
      }
    }
    return new Location.Position(path.toString(), line, column);
  }
}
