package dev.settle.graph.dialect;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.graph.mlir.MlirReader;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The generic code neither names a dialect's ops, nor loads a dialect that a file does not use. */
class IndependenceTest {
  private static final Path SOURCES = Path.of("src/main/java/dev/settle/graph");
  private static final Pattern DIALECT =
      Pattern.compile(
          "(?<![\\w.])(func|arith|cf|scf|tf|tf_\\w+)\\.\\w|TensorFlow|import .*\\.graph\\.dialect\\.");

  @Test
  void onlyDialectsNameTheirOpsAndTypes() throws IOException {
    List<Path> generic;
    try (Stream<Path> files = Files.walk(SOURCES)) {
      generic =
          files
              .filter(Files::isRegularFile)
              .filter(file -> !file.startsWith(SOURCES.resolve("dialect")))
              .sorted()
              .toList();
    }
    assertTrue(generic.contains(SOURCES.resolve("Op.java")));
    List<String> mentions = new ArrayList<>();
    for (Path file : generic) {
      Files.readAllLines(file).stream()
          .filter(DIALECT.asPredicate())
          .forEach(line -> mentions.add(file + ": " + line));
    }
    assertEquals(List.of(), mentions);
  }

  @Test
  void aDialectLoadsOnlyWhenAFileUsesIt() throws IOException, ReflectiveOperationException {
    List<URL> classPath = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      classPath.add(Path.of(entry).toUri().toURL());
    }
    Thread thread = Thread.currentThread();
    ClassLoader usual = thread.getContextClassLoader();
    try (Watched loader = new Watched(classPath)) {
      // Eclipse Collections finds its factories through the thread's loader.
      thread.setContextClassLoader(loader);
      loader
          .loadClass(MlirReader.class.getName())
          .getMethod("read", String.class)
          .invoke(null, "func.func @f() { return }");
      assertTrue(loader.hasLoaded("dev.settle.graph.dialect.core.FuncDialect"));
      for (String unused :
          List.of(
              "scf.ScfDialect", "core.ArithDialect", "ods.FormatPrinter", "tensorflow.TfDialect")) {
        assertFalse(loader.hasLoaded("dev.settle.graph.dialect." + unused), unused);
      }
      assertFalse(loader.hasLoaded("dev.settle.toy.ToyDialect"));
    } finally {
      thread.setContextClassLoader(usual);
    }
  }

  private static final class Watched extends URLClassLoader {
    Watched(List<URL> classPath) {
      super(classPath.toArray(new URL[0]), ClassLoader.getPlatformClassLoader());
    }

    boolean hasLoaded(String name) {
      return findLoadedClass(name) != null;
    }
  }
}
