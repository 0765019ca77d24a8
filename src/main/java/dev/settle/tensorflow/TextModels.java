package dev.settle.tensorflow;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.Message;
import com.google.protobuf.TextFormat;
import dev.settle.graph.InputException;
import dev.settle.graph.Location;
import java.nio.file.Path;
import java.util.Optional;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.tensorflow.proto.GraphDef;
import org.tensorflow.proto.MetaGraphDef;
import org.tensorflow.proto.SavedModel;

/** Reads models in protobuf's text format. */
final class TextModels {
  private static final Logger PARSER_LOG = Logger.getLogger(TextFormat.class.getName());

  private TextModels() {}

  static Optional<Format> formatOf(byte[] bytes) {
    String first =
        new String(bytes, UTF_8)
            .replace("\uFEFF", "")
            .lines()
            .map(String::strip)
            .filter(line -> !line.isEmpty() && !line.startsWith("#"))
            .findFirst()
            .orElse("");
    return switch (first.split("[\\s:{<]", 2)[0]) {
      case "node", "library", "versions", "version", "debug_info" -> Optional.of(Format.GRAPH_DEF);
      case "meta_info_def", "graph_def" -> Optional.of(Format.META_GRAPH_DEF);
      case "saved_model_schema_version", "meta_graphs" -> Optional.of(Format.SAVED_MODEL);
      default -> Optional.empty();
    };
  }

  static Wire toBinary(Path path, byte[] bytes, Format format) {
    Message.Builder message =
        switch (format) {
          case GRAPH_DEF -> GraphDef.newBuilder();
          case META_GRAPH_DEF -> MetaGraphDef.newBuilder();
          case SAVED_MODEL -> SavedModel.newBuilder();
        };
    PARSER_LOG.setLevel(Level.OFF);
    String text = new String(bytes, UTF_8);
    try {
      TextFormat.Parser.newBuilder()
          .setAllowUnknownFields(true)
          .build()
          .merge(text.startsWith("\uFEFF") ? text.substring(1) : text, message);
    } catch (TextFormat.ParseException failure) {
      throw new InputException(
          new Location.Position(path.toString(), failure.getLine(), failure.getColumn()),
          String.valueOf(failure.getMessage()).replaceFirst("^\\d+:\\d+: ", ""),
          failure);
    }
    return new Wire(message.build().toByteArray());
  }
}
