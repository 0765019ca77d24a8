package dev.settle.graph.mlir;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.settle.graph.Dialects;
import dev.settle.graph.InputException;
import dev.settle.graph.OpGraph;
import dev.settle.graph.io.FileBytes;
import dev.settle.graph.mlir.parse.Source;
import dev.settle.graph.mlir.text.Grammar;
import dev.settle.graph.verify.Verifier;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

/**
 * Reads MLIR text: the generic form of any op, and the custom forms that its {@link Dialects} give.
 *
 * <p>The graph has passed the {@link Verifier}. Values keep their names. An op with no {@code
 * loc(...)} is located where its name stands. Bad input gives an {@link InputException} that starts
 * with {@code file:line:column}.
 */
public final class MlirReader {
  /** How many levels deep regions, types and attributes may each be nested. */
  public static final int DEEPEST = Grammar.DEEPEST;

  private MlirReader() {}

  /** Reads text, which messages and locations call {@code <text>}. */
  public static OpGraph read(String text) {
    return read(text, Dialects.installed());
  }

  /** Reads text into a graph that knows {@code dialects}. */
  public static OpGraph read(String text, Dialects dialects) {
    return read(text.getBytes(UTF_8), "<text>", dialects);
  }

  /** Reads the bytes of a file, which messages and locations call {@code fileName}. */
  public static OpGraph read(byte[] utf8, String fileName) {
    return read(utf8, fileName, Dialects.installed());
  }

  /** Reads the bytes of a file into a graph that knows {@code dialects}. */
  public static OpGraph read(byte[] utf8, String fileName, Dialects dialects) {
    try {
      return new MlirPart(new Source(utf8, fileName)).read(dialects);
    } catch (InputException refusal) {
      List<MlirPart> parts = split(utf8, fileName);
      if (parts.size() == 1 || parts.stream().anyMatch(part -> has(part, refusal, dialects))) {
        throw refusal;
      }
      throw new InputException(
          String.valueOf(refusal.getMessage()),
          "the file has parts between '// -----' lines; read them apart with --split-input-file",
          refusal);
    }
  }

  /** Returns whether a part has the same fault when it is read alone. */
  private static boolean has(MlirPart part, InputException fault, Dialects dialects) {
    try {
      part.read(dialects);
      return false;
    } catch (InputException own) {
      return Objects.equals(own.getMessage(), fault.getMessage());
    }
  }

  /** Reads a file of at most 2 GiB. */
  public static OpGraph read(Path file) {
    return read(file, Dialects.installed());
  }

  /** Reads a file of at most 2 GiB into a graph that knows {@code dialects}. */
  public static OpGraph read(Path file, Dialects dialects) {
    return read(bytes(file), file.toString(), dialects);
  }

  /**
   * Divides a file at each line that starts with {@code // -----}, as MLIR's tests are written. A
   * file with no such line has one part.
   */
  public static List<MlirPart> split(Path file) {
    return split(bytes(file), file.toString());
  }

  /** Divides the bytes of a file, which messages and locations call {@code fileName}. */
  public static List<MlirPart> split(byte[] utf8, String fileName) {
    return new Source(utf8, fileName).split().stream().map(MlirPart::new).toList();
  }

  private static byte[] bytes(Path file) {
    try {
      return FileBytes.read(file);
    } catch (NoSuchFileException missing) {
      throw new InputException(file, "no such file or folder", missing);
    } catch (IOException failure) {
      throw new InputException(file, "cannot be read: " + failure.getMessage(), failure);
    }
  }
}
