package dev.settle.planning.profile;

import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.TextFormat;
import dev.settle.graph.InputException;
import dev.settle.io.InputFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.tensorflow.proto.RunMetadata;
import org.tensorflow.proto.profiler.Xplane.XSpace;

/** What TensorFlow recorded while it ran a model. */
public final class Profile {
  private static final String XPLANE = "xplane.pb";

  /** Enough for {@code logs/NAME/train/plugins/profile/TIME/HOST.xplane.pb}. */
  private static final int DEEPEST = 6;

  final Path file;
  final Recording recording;

  /** The number of older profiles in the same log folder. */
  final int alternatives;

  /**
   * Reads a profile, whose format is told by its content.
   *
   * @param path a {@code RunMetadata} in binary or text, an {@code xplane.pb}, or a log folder of
   *     {@code tf.profiler}, whose newest profile is read
   * @throws InputException if it is none of those, records no op, or has a negative time
   */
  public Profile(Path path) {
    List<Path> files = find(path);
    file = files.get(files.size() - 1);
    alternatives = files.size() - 1;
    recording = read(file);
  }

  /** Returns the file itself, or each profile in a folder, the newest last. */
  private static List<Path> find(Path path) {
    if (!Files.isDirectory(path)) {
      return List.of(path);
    }
    List<Path> files = tracesIn(path);
    if (files.isEmpty()) {
      throw new InputException(
          path, "holds no xplane.pb; give the log folder of tf.profiler, or a profile's file");
    }
    Path newest = files.get(files.size() - 1);
    List<Path> hosts = files.stream().filter(file -> timeOf(file).equals(timeOf(newest))).toList();
    if (hosts.size() > 1) {
      throw new InputException(path, "holds several profiles of one time; give one of " + hosts);
    }
    return files;
  }

  private static List<Path> tracesIn(Path folder) {
    try (Stream<Path> tree = Files.walk(folder, DEEPEST, FileVisitOption.FOLLOW_LINKS)) {
      return tree.filter(file -> file.toString().endsWith(XPLANE) && Files.isRegularFile(file))
          .sorted(Comparator.comparing(Profile::timeOf).thenComparing(Path::toString))
          .toList();
    } catch (IOException failure) {
      throw new InputException(folder, InputFiles.reason(failure), failure);
    } catch (UncheckedIOException failure) {
      throw new InputException(folder, "has a folder that cannot be read", failure);
    }
  }

  /** The profiler names each profile's folder after its time, in a form that sorts. */
  private static String timeOf(Path file) {
    return String.valueOf(file.resolveSibling("").getFileName());
  }

  private static Recording read(Path file) {
    byte[] bytes = InputFiles.bytes(file);
    Recording recording =
        trace(bytes)
            .map(space -> XPlaneReader.read(file, space))
            .orElseGet(() -> RunMetadataReader.read(file, metadata(file, bytes)));
    for (List<OpRun> step : recording.steps()) {
      for (OpRun run : step) {
        if (run.span().seconds() < 0) {
          throw new InputException(file, "the time of node " + run.name() + " is negative");
        }
      }
    }
    return recording;
  }

  /** A {@code RunMetadata} parses as a trace too, but as one whose planes have no names. */
  private static Optional<XSpace> trace(byte[] bytes) {
    try {
      return Optional.of(XSpace.parseFrom(bytes))
          .filter(space -> space.getPlanesList().stream().anyMatch(XPlaneReader::isKnown));
    } catch (InvalidProtocolBufferException otherFormat) {
      return Optional.empty();
    }
  }

  private static RunMetadata metadata(Path file, byte[] bytes) {
    try {
      return RunMetadata.parseFrom(bytes);
    } catch (InvalidProtocolBufferException notBinary) {
      try {
        return TextFormat.parse(InputFiles.text(file), RunMetadata.class);
      } catch (TextFormat.ParseException malformed) {
        String place = "line " + malformed.getLine() + ", column " + malformed.getColumn();
        throw new InputException(
            file,
            "is not a RunMetadata in binary or text (see " + place + "), nor an xplane.pb",
            malformed);
      } catch (InputException notText) {
        throw new InputException(
            file,
            "is truncated, or is neither an xplane.pb nor a RunMetadata in binary or UTF-8 text",
            notText);
      }
    }
  }
}
