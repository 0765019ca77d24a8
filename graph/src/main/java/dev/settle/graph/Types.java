package dev.settle.graph;

/** The most common types. */
public final class Types {
  /** A truth value. */
  public static final Type.Int I1 = new Type.Int(1);

  /** A 32-bit integer. */
  public static final Type.Int I32 = new Type.Int(32);

  /** A 64-bit integer. */
  public static final Type.Int I64 = new Type.Int(64);

  /** MLIR's integer for sizes and loop counters, taken to be 64 bits wide. */
  public static final Type INDEX = new Type.Named("index");

  /** A single-precision float. */
  public static final Type F32 = new Type.Named("f32");

  private Types() {}
}
