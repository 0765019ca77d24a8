package dev.settle.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.settle.graph.InputException;
import dev.settle.graph.io.FileBytes;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Objects;

/** Reads whole files, within the size limit, and words each failure for a person. */
public final class InputFiles {
  /** The size of the largest file, 2 GiB less the few bytes that a Java array cannot hold. */
  public static final long MOST_BYTES = FileBytes.MOST;

  private InputFiles() {}

  /**
   * Returns the file's bytes.
   *
   * @throws InputException if the file cannot be read, is past the limit, or is of a well-known
   *     kind that no command reads, such as a zip archive
   */
  public static byte[] bytes(Path file) {
    requireReadable(file);
    try {
      byte[] bytes = FileBytes.read(file);
      if (!Files.isRegularFile(file)) {
        ForeignFormat.refuse(file.toString(), bytes);
      }
      return bytes;
    } catch (IOException failure) {
      throw new InputException(file, reason(failure), failure);
    }
  }

  /** Returns all that is left of a stream, which messages call {@code name}. Fails likewise. */
  public static byte[] bytes(InputStream stream, String name) {
    try {
      byte[] bytes = stream.readNBytes((int) MOST_BYTES);
      if (bytes.length == MOST_BYTES && stream.read() >= 0) {
        throw new InputException(name, "is larger than the limit of 2 GiB");
      }
      ForeignFormat.refuse(name, bytes);
      return bytes;
    } catch (IOException failure) {
      throw new InputException(name, reason(failure), failure);
    }
  }

  /**
   * Returns the file as UTF-8 text, less any byte-order mark.
   *
   * @throws InputException if it is in another encoding, or as {@link #bytes} does
   */
  public static String text(Path file) {
    try {
      String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes(file))).toString();
      return text.startsWith("\uFEFF") ? text.substring(1) : text;
    } catch (CharacterCodingException failure) {
      throw new InputException(file, "is not UTF-8 text; if it is text, save it as UTF-8", failure);
    }
  }

  /**
   * Checks a file without reading all of it.
   *
   * @throws InputException if it is missing, a folder, of a foreign kind or past the limit
   */
  static void requireReadable(Path file) {
    try {
      if (Files.isDirectory(file)) {
        throw new InputException(file, "is a folder, not a file");
      }
      if (Files.isRegularFile(file)) {
        ForeignFormat.refuse(file);
      }
      if (Files.size(file) > MOST_BYTES) {
        throw new InputException(file, "is larger than the limit of 2 GiB");
      }
    } catch (IOException failure) {
      throw new InputException(file, reason(failure), failure);
    }
  }

  /** Returns the cause of a failure, without the path that Java's own message repeats. */
  public static String reason(IOException failure) {
    if (failure instanceof NoSuchFileException) {
      return "no such file or folder";
    }
    if (failure instanceof AccessDeniedException) {
      return "permission denied";
    }
    String reason =
        failure instanceof FileSystemException system ? system.getReason() : failure.getMessage();
    return Objects.requireNonNullElse(reason, failure.getClass().getSimpleName());
  }
}
