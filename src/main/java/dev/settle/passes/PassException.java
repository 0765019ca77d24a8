package dev.settle.passes;

import dev.settle.graph.Op;
import dev.settle.passes.Remark.Severity;
import java.util.List;

/** Says that a pass refuses the program. Unless the pass has a fallback, the pipeline stops. */
public final class PassException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient Remark error;

  private PassException(Remark error) {
    super(String.join("\n", error.lines()));
    this.error = error;
  }

  /** Returns an error at an op, whose message starts with {@code 'op.name' op}. */
  public static PassException about(Op op, String message) {
    return at(op, Remark.about(op, message));
  }

  /** Returns an error at an op, with just the given message. */
  public static PassException at(Op op, String message) {
    return at(op, message, List.of());
  }

  /** Returns an error at an op, with just the given message and the notes that explain it. */
  public static PassException at(Op op, String message, List<Remark> notes) {
    return new PassException(Remark.at(op, Severity.ERROR, message, notes));
  }

  /** Returns the error with its place. */
  public Remark error() {
    return error;
  }
}
