package dev.settle.cli;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.util.Objects;

/**
 * Standard output, made to fail loudly. A {@code PrintWriter} hides an {@code IOException}, so a
 * full disk would otherwise pass for success.
 *
 * <p>A reader that leaves early, as {@code head} does, is no failure. The rest is dropped and the
 * command goes on, so that its files and its exit status do not depend on who reads.
 */
final class StandardOutput extends OutputStream {
  /** The first write that failed. Later ones are dropped. */
  static final class Failure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Failure(IOException cause) {
      super(cause.getMessage(), cause);
    }
  }

  private final OutputStream out;
  private boolean failed;

  StandardOutput(OutputStream out) {
    this.out = out;
  }

  @Override
  public void write(int b) {
    write(new byte[] {(byte) b}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    try {
      if (!failed) {
        out.write(bytes, offset, length);
      }
    } catch (IOException cause) {
      failed = true;
      if (!isClosedPipe(cause)) {
        throw new Failure(cause);
      }
    }
  }

  /** Lets a command that would go on for ever ask {@code checkError} whether anyone still reads. */
  @Override
  public void flush() throws IOException {
    if (failed) {
      throw new IOException("nobody reads standard output");
    }
  }

  /** Java gives only the system's words, in the user's language, so we break a pipe to compare. */
  private static boolean isClosedPipe(IOException failure) {
    try {
      Pipe pipe = Pipe.open();
      pipe.source().close();
      try (Pipe.SinkChannel sink = pipe.sink()) {
        sink.write(ByteBuffer.allocate(1));
      }
      return false;
    } catch (IOException closed) {
      return Objects.equals(closed.getMessage(), failure.getMessage());
    }
  }
}
