package dev.settle.planning.profile;

import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.UnknownFieldSet;
import dev.settle.graph.InputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.tensorflow.proto.profiler.Xplane.XEventMetadata;
import org.tensorflow.proto.profiler.Xplane.XPlane;
import org.tensorflow.proto.profiler.Xplane.XStat;

/** Reads which TensorFlow ops went into each of the XLA programs that a trace holds. */
final class HloReader {
  /** The fields of an {@code HloProto}: module, computations, instructions, metadata, op_name. */
  private static final int[] OP_NAMES = {1, 3, 2, 7, 2};

  private HloReader() {}

  static void addPrograms(Path file, XPlane plane, Map<String, Set<String>> programs) {
    for (XEventMetadata program : plane.getEventMetadataMap().values()) {
      // The name ends in the program's id, in parentheses.
      String name = program.getName().replaceFirst("\\(\\d+\\)$", "");
      Set<String> ops = programs.computeIfAbsent(name, unused -> new TreeSet<>());
      for (XStat stat : program.getStatsList()) {
        try {
          opNames(stat.getBytesValue()).forEach(names -> ops.addAll(split(names.toStringUtf8())));
        } catch (InvalidProtocolBufferException malformed) {
          throw new InputException(file, "has a damaged XLA program: " + name, malformed);
        }
      }
      // XLA's own instructions for arguments and results stand for no op.
      ops.removeIf(op -> op.isEmpty() || op.startsWith("XLA_"));
    }
  }

  /** Goes by field numbers, as TensorFlow's Java classes lack this message. */
  private static List<ByteString> opNames(ByteString hlo) throws InvalidProtocolBufferException {
    List<ByteString> level = List.of(hlo);
    for (int field : OP_NAMES) {
      List<ByteString> deeper = new ArrayList<>();
      for (ByteString message : level) {
        deeper.addAll(UnknownFieldSet.parseFrom(message).getField(field).getLengthDelimitedList());
      }
      level = deeper;
    }
    return level;
  }

  /** XLA joins the names of merged instructions, and may list an op with and without its scope. */
  private static List<String> split(String names) {
    List<String> parts = List.of(names.split(";", -1));
    return parts.stream()
        .filter(part -> parts.stream().noneMatch(full -> full.endsWith("/" + part)))
        .toList();
  }
}
