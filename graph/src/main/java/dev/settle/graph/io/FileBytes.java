package dev.settle.graph.io;

import dev.settle.graph.InputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** Reads a whole file in half the memory of {@link Files#readAllBytes}, which holds it twice. */
public final class FileBytes {
  /** The size of the largest file, 2 GiB less the few bytes that a Java array cannot hold. */
  public static final long MOST = Integer.MAX_VALUE - 8;

  /** Each read goes through a native buffer of its own size. */
  private static final int PIECE = 1 << 18;

  private FileBytes() {}

  /**
   * Returns the bytes of a file, which may be a pipe.
   *
   * @throws InputException if it is larger than {@link #MOST}
   */
  public static byte[] read(Path file) throws IOException {
    long size = Files.size(file);
    if (size > MOST) {
      throw new InputException(file, "is larger than the limit of 2 GiB");
    }
    try (InputStream stream = Files.newInputStream(file)) {
      if (size <= PIECE) {
        return stream.readAllBytes();
      }
      byte[] bytes = new byte[(int) size];
      int filled = 0;
      while (filled < bytes.length) {
        int count = stream.read(bytes, filled, Math.min(PIECE, bytes.length - filled));
        if (count < 0) {
          return Arrays.copyOf(bytes, filled);
        }
        filled += count;
      }
      return bytes;
    }
  }
}
