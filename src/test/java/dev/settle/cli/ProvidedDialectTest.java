package dev.settle.cli;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Gives the launcher the manual's dialect in a jar, as a user would. */
@DisabledOnOs(OS.WINDOWS)
class ProvidedDialectTest {
  private static final String CLASS_PATH = System.getProperty("java.class.path");
  private static final String SOURCE = "../graph/src/test/java/dev/settle/toy/ToyDialect.java";
  private static final String PROGRAM =
      """
      toy.func private @twice(%x: i32) -> i32 {
        %y = arith.addi %x, %x : i32
        toy.return %y : i32
      }
      toy.func @main() -> i32 {
        %a = arith.constant 21 : i32
        %r = toy.repeat %s = %a : i32 {
          %t = "toy.call"(%a) {callee = @twice} : (i32) -> i32
          toy.next %t : i32
        }
        toy.return %r : i32
      }
      """;

  @TempDir static Path home;

  /** Lays out an installation, whose jar only points to the classes under test. */
  @BeforeAll
  static void install() throws IOException {
    Files.copy(Path.of("../settle"), Files.createDirectory(home.resolve("bin")).resolve("settle"));
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
    manifest
        .getMainAttributes()
        .put(
            Attributes.Name.CLASS_PATH,
            Stream.of(CLASS_PATH.split(File.pathSeparator, -1))
                .map(entry -> Path.of(entry).toUri().toString())
                .collect(joining(" ")));
    Path jar = Files.createDirectory(home.resolve("lib")).resolve("settle.jar");
    new JarOutputStream(Files.newOutputStream(jar), manifest).close();
    Files.writeString(home.resolve("toy.mlir"), PROGRAM);
  }

  @Test
  void aConstantCrossesTheLoopAndTheCallOfAProvidedDialect()
      throws IOException, InterruptedException {
    Path classes = home.resolve("toy");
    tool("javac", "-proc:none", "-cp", CLASS_PATH, "-d", classes.toString(), SOURCE);
    Run run = analyzeWith(jar(classes, "dev.settle.toy.ToyDialect"));
    assertEquals(0, run.status(), run.err());
    assertTrue(run.out().contains("main\t%r\t42 : i32\n"), run.out());
  }

  @Test
  void aJarThatLacksItsDialectIsNamedAsTheCause() throws IOException, InterruptedException {
    Run run = analyzeWith(jar(home.resolve("broken"), "org.example.Missing"));
    assertEquals(2, run.status(), run.err());
    assertTrue(run.err().contains("cannot load a dialect"), run.err());
    assertTrue(run.err().contains("org.example.Missing"), run.err());
  }

  private static String jar(Path classes, String provider) throws IOException {
    Path services = Files.createDirectories(classes.resolve("META-INF/services"));
    Files.writeString(services.resolve("dev.settle.graph.dialect.Dialect"), provider);
    String jar = classes + ".jar";
    tool("jar", "--create", "--file", jar, "-C", classes.toString(), ".");
    return jar;
  }

  private static void tool(String name, String... arguments) {
    assertEquals(
        0, ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, arguments));
  }

  private static Run analyzeWith(String jar) throws IOException, InterruptedException {
    Path out = Path.of(jar + ".out");
    Path err = Path.of(jar + ".err");
    ProcessBuilder settle =
        new ProcessBuilder(
            "sh",
            "bin/settle",
            "analyze",
            "toy.mlir",
            "--analysis",
            "constants",
            "--format",
            "tsv");
    settle.directory(home.toFile()).redirectOutput(out.toFile()).redirectError(err.toFile());
    settle.environment().put("SETTLE_CLASSPATH", jar);
    settle.environment().put("JAVA_HOME", System.getProperty("java.home"));
    settle.environment().put("XDG_CACHE_HOME", home.resolve("cache").toString());
    int status = settle.start().waitFor();
    return new Run(status, Files.readString(out), Files.readString(err));
  }
}
