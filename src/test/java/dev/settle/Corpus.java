package dev.settle;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;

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

  /** Returns a file's content, unpacked if its name ends in {@code .gz}. */
  public static byte[] bytes(Path file) {
    try (InputStream raw = Files.newInputStream(file);
        InputStream in = file.toString().endsWith(".gz") ? new GZIPInputStream(raw) : raw) {
      return in.readAllBytes();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  public static String text(Path file) {
    return new String(bytes(file), StandardCharsets.UTF_8);
  }
}
