package dev.settle;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;

/** The reference corpus, which is too large to ship. A test that asks for it is skipped without. */
public final class Corpus {
  private Corpus() {}

  /** Returns a path inside the folder that the {@code settle.corpus} property names. */
  public static Path path(String relative) {
    String root = System.getProperty("settle.corpus", "");
    assumeTrue(!root.isEmpty(), "settle.corpus is not set");
    return Path.of(root, relative);
  }

  /** Returns a path inside this module's test resources. */
  public static Path fixture(String relative) {
    return Path.of("test/resources", relative);
  }

  /** Returns a path inside the project's examples. */
  public static Path example(String relative) {
    return Path.of("../examples", relative);
  }
}
