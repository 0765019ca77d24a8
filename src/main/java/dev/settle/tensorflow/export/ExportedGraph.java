package dev.settle.tensorflow.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.CodedOutputStream;
import com.google.protobuf.Message;
import com.google.protobuf.TextFormat;
import dev.settle.graph.InputException;
import dev.settle.io.OutputFiles;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.tensorflow.proto.GraphDef;

/**
 * A module as a GraphDef.
 *
 * @param warnings a sentence for each kind of thing that the module had and the GraphDef lacks
 */
public record ExportedGraph(GraphDef graphDef, List<String> warnings) {
  /** Copies the list. */
  public ExportedGraph {
    warnings = List.copyOf(warnings);
  }

  /**
   * Writes the GraphDef, as text if the name ends in {@code .pbtxt}. The file appears whole or not
   * at all.
   *
   * @throws InputException if it cannot be written
   */
  public void write(Path target) {
    write(target, List.of());
  }

  /** Is {@link #write(Path)}, and makes the file as private as the {@code originals} are. */
  public void write(Path target, List<Path> originals) {
    if (target.toString().toLowerCase(Locale.ROOT).endsWith(".pbtxt")) {
      requireKnownFields(target);
      OutputFiles.write(target, originals, this::writeText);
    } else {
      requireSizeWithinLimit(target);
      OutputFiles.write(target, originals, this::writeBinary);
    }
  }

  /**
   * Prints the GraphDef in protobuf's text format.
   *
   * @throws InputException if it has fields of a later TensorFlow, whose names are not known
   */
  public void print(Appendable out) {
    requireKnownFields("text format");
    try {
      TextFormat.printer().print(graphDef, out);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private void writeText(OutputStream out) throws IOException {
    Writer text = new BufferedWriter(new OutputStreamWriter(out, UTF_8));
    TextFormat.printer().print(graphDef, text);
    text.flush();
  }

  private void writeBinary(OutputStream out) throws IOException {
    CodedOutputStream coded = CodedOutputStream.newInstance(out);
    coded.useDeterministicSerialization();
    graphDef.writeTo(coded);
    coded.flush();
  }

  /** Protobuf counts in an int, which would overflow. */
  private void requireSizeWithinLimit(Path target) {
    long size =
        Stream.<Message>concat(
                graphDef.getNodeList().stream(), graphDef.getLibrary().getFunctionList().stream())
            .mapToLong(part -> Integer.toUnsignedLong(part.getSerializedSize()))
            .sum();
    if (size > Integer.MAX_VALUE || graphDef.getSerializedSize() < 0) {
      throw new InputException(target, "cannot write: a GraphDef holds at most 2 GiB");
    }
  }

  /** The text format would show an unknown field by its number, which no parser reads. */
  private void requireKnownFields(Object target) {
    Deque<Object> pending = new ArrayDeque<>(List.of(graphDef));
    while (!pending.isEmpty()) {
      Object next = pending.pop();
      if (next instanceof List<?> repeated) {
        repeated.stream().takeWhile(Message.class::isInstance).forEach(pending::push);
      } else if (next instanceof Message message) {
        if (!message.getUnknownFields().isEmpty()) {
          throw new InputException(
              target,
              "cannot write: a %s has fields of a later TensorFlow; write a binary .pb instead"
                  .formatted(message.getDescriptorForType().getName()));
        }
        message.getAllFields().values().forEach(pending::push);
      }
    }
  }
}
