package dev.settle.io;

/** What to tell a person about a failure that can strike anywhere. */
public final class Advice {
  /** For an {@link OutOfMemoryError}. */
  public static final String OUT_OF_MEMORY =
      "out of memory; give the JVM more, as in SETTLE_JAVA_OPTS=-Xmx16g";

  private Advice() {}
}
