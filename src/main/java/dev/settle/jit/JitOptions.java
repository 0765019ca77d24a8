package dev.settle.jit;

/**
 * The settings of auto-clustering.
 *
 * @param level the devices for which it is on
 * @param minSize the fewest ops, besides {@code Identity} and {@code Const}, that are worth
 *     compiling
 * @param maxSize the most ops in a cluster
 */
public record JitOptions(Level level, int minSize, int maxSize) {
  /** Auto-clustering on GPUs, with TensorFlow's limits: at least 4 ops, and no most. */
  public static final JitOptions DEFAULT = new JitOptions(Level.GPU, 4, Integer.MAX_VALUE);

  /** Where auto-clustering is on. Ops that are marked for compilation cluster at every level. */
  public enum Level {
    /** On GPUs, as with {@code --tf_xla_auto_jit=2}. */
    GPU,
    /** On CPUs too, as with {@code --tf_xla_cpu_global_jit} added. */
    ALL,
    /** Nowhere. */
    OFF;

    /** Returns whether it is on for a device type, such as {@code GPU}. */
    public boolean enables(String deviceType) {
      return switch (this) {
        case GPU -> deviceType.equals("GPU");
        case ALL -> deviceType.equals("GPU") || deviceType.equals("CPU");
        case OFF -> false;
      };
    }
  }

  /**
   * Checks the limits.
   *
   * @throws IllegalArgumentException if either is negative
   */
  public JitOptions {
    if (minSize < 0 || maxSize < 0) {
      throw new IllegalArgumentException("a cluster's size cannot be negative");
    }
  }

  /** Returns these options at another level. */
  public JitOptions withLevel(Level other) {
    return new JitOptions(other, minSize, maxSize);
  }

  /** Returns these options with other size limits. */
  public JitOptions withSizes(int min, int max) {
    return new JitOptions(level, min, max);
  }
}
