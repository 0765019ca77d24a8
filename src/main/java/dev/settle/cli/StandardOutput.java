package dev.settle.cli;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/**
 * Standard output, made to fail loudly. A {@code PrintWriter} hides an {@code IOException}, so a
 * full disk would otherwise pass for success.
 */
final class StandardOutput extends OutputStream {
  /** The first write that failed. Later ones are dropped. */
  static final class Failure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Failure(IOException cause) {
      super(cause.getMessage(), cause);
    }

    /** Returns whether the reader merely stopped reading, as {@code head} does. */
    boolean isClosedPipe() {
      return "Broken pipe".equals(getMessage());
    }
  }

  private final OutputStream out = new FileOutputStream(FileDescriptor.out);
  private boolean failed;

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
      throw new Failure(cause);
    }
  }
}
