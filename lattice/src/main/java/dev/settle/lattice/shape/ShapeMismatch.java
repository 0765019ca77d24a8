package dev.settle.lattice.shape;

/** Says that shapes do not fit an op, which therefore fails when it runs and has no result. */
public final class ShapeMismatch extends RuntimeException {
  private static final long serialVersionUID = 1;

  private ShapeMismatch() {
    super("the shapes do not fit", null, false, false);
  }

  /** Throws a mismatch unless the shapes fit. */
  public static void unless(boolean fits) {
    if (!fits) {
      throw new ShapeMismatch();
    }
  }
}
