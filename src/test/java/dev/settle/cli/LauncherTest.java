package dev.settle.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the launcher on a jar that only reports the JVM's settings. */
@DisabledOnOs(OS.WINDOWS)
class LauncherTest {
  private static final List<String> VARIABLES =
      List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS", "SETTLE_JAVA_OPTS");
  private static final String REPORTER =
      """
      package dev.settle.cli;

      public class Main {
        public static void main(String[] flags) {
          var jvm = java.lang.management.ManagementFactory.getPlatformMXBean(
              com.sun.management.HotSpotDiagnosticMXBean.class);
          for (String flag : flags) {
            if (!Character.isUpperCase(flag.charAt(0))) {
              continue;
            }
            System.out.print(jvm.getVMOption(flag).getValue() + " ");
          }
          System.exit(1);
        }
      }
      """;
  private static final String TRAINING =
      """
      package dev.settle.cli;

      public class ClassArchiveWarmUp {
        public static void main(String[] examples) {}
      }
      """;

  @TempDir static Path home;

  @BeforeAll
  static void install() throws IOException {
    Files.copy(Path.of("../settle"), Files.createDirectory(home.resolve("bin")).resolve("settle"));
    String source = Files.writeString(home.resolve("Main.java"), REPORTER).toString();
    String training =
        Files.writeString(home.resolve("ClassArchiveWarmUp.java"), TRAINING).toString();
    String jar = Files.createDirectory(home.resolve("lib")).resolve("settle.jar").toString();
    runTool("javac", "-d", home.toString(), source, training);
    runTool("jar", "-cf", jar, "-C", home.toString(), "dev");
  }

  private static void runTool(String name, String... arguments) {
    assertEquals(
        0, ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, arguments));
  }

  @Test
  void tunesTheJvmAndPassesTheStatusOn() throws Exception {
    assertEquals(new Run(1, "true 80.0 ", ""), launch(Map.of(), "UseSerialGC", "MaxRAMPercentage"));
  }

  @Test
  void aStreamOfScoresGetsASmallYoungGeneration() throws Exception {
    assertEquals("8388608 ", launch(Map.of(), "score", "MaxNewSize", "--stream").out());
  }

  @Test
  void theSizeOfTheInputChoosesTheCompiler() throws Exception {
    String half = fileOf("a half.mlir", 25_000_000);
    fileOf("model/saved_model.pb", 50_000_000);
    fileOf("small/saved_model.pbtxt", 100);
    fileOf("small/variables/data", 50_000_000);

    assertEquals("1 ", compilerLevel("analyze", half, "--stats"));
    assertEquals("4 ", compilerLevel("analyze", half, half));
    assertEquals("4 ", compilerLevel("place", home + "/model"));
    assertEquals("1 ", compilerLevel("place", home + "/small"));
    assertEquals("4 ", compilerLevel("opt", "-"));
    assertEquals("4 ", compilerLevel("plan", half));
  }

  private static String fileOf(String name, long bytes) throws IOException {
    Path path = home.resolve(name);
    Files.createDirectories(path.getParent());
    try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw")) {
      file.setLength(bytes);
    }
    return path.toString();
  }

  private static String compilerLevel(String... arguments) throws Exception {
    String[] all = Arrays.copyOf(arguments, arguments.length + 1);
    all[arguments.length] = "TieredStopAtLevel";
    return launch(Map.of(), all).out();
  }

  @Test
  void theCacheSuitsTheJdkAndADamagedOneIsIgnored() throws Exception {
    Map<String, String> fresh = Map.of("XDG_CACHE_HOME", home.resolve("fresh").toString());
    boolean hasAot = Runtime.version().feature() >= 25;
    String flag = hasAot ? "AOTCache" : "SharedArchiveFile";

    Run first = launch(fresh, "analyze", flag);

    Path cache = Path.of(first.out().strip());
    assertTrue(cache.toString().endsWith(hasAot ? ".aot" : ".jsa"));
    assertTrue(Files.size(cache) > 0);
    Files.delete(cache);
    Files.writeString(cache, "damaged");
    assertEquals(new Run(1, "true ", ""), launch(fresh, "analyze", "UseSerialGC"));
  }

  @Test
  void theUsersCollectorAndHeapWinWhereverTheyAreSet() throws Exception {
    for (String variable : VARIABLES) {
      Map<String, String> set = Map.of(variable, "-XX:+UseParallelGC -XX:MaxRAMPercentage=10");

      assertEquals("true 10.0 ", launch(set, "UseParallelGC", "MaxRAMPercentage").out(), variable);
    }
  }

  @Test
  void aFileOfOptionsMayNameTheCollector() throws Exception {
    Path file = Files.writeString(home.resolve("options"), "-XX:+UseG1GC -Xmx64m");

    Run run = launch(Map.of("JDK_JAVA_OPTIONS", "@" + file), "UseG1GC", "MaxHeapSize");

    assertEquals("true 67108864 ", run.out());
  }

  @ParameterizedTest
  @ValueSource(strings = {"-Xmx1k", "-XX:+UseG1GC -XX:+UseParallelGC", "-XX:+NoSuchOption"})
  void aJvmThatCannotStartGivesStatus2(String options) throws Exception {
    Run run = launch(Map.of("SETTLE_JAVA_OPTS", options));

    assertEquals(2, run.status());
    assertEquals("", run.out());
    assertTrue(run.err().startsWith("settle: Java cannot start:\n"), run.err());
  }

  @ParameterizedTest
  @ValueSource(strings = {"1.8.0_392", "11.0.21", "16"})
  void anOldJavaIsNamed(String version) throws Exception {
    Path jdk = home.resolve("jdk-" + version);
    Path java = Files.createDirectories(jdk.resolve("bin")).resolve("java");
    Files.writeString(
        java, "#!/bin/sh\necho 'openjdk version \"" + version + "\"' >&2\n[ \"$1\" = -version ]\n");
    assertTrue(java.toFile().setExecutable(true));

    Run run = launch(Map.of("JAVA_HOME", jdk.toString()));

    assertEquals(2, run.status());
    assertTrue(run.err().contains("needs Java 17 or newer, but " + java + " is " + version));
  }

  private static Run launch(Map<String, String> variables, String... arguments) throws Exception {
    ProcessBuilder builder = new ProcessBuilder("sh", home.resolve("bin/settle").toString());
    builder.command().addAll(List.of(arguments));
    Map<String, String> environment = builder.environment();
    VARIABLES.forEach(environment::remove);
    environment.put("JAVA_HOME", System.getProperty("java.home"));
    environment.put("XDG_CACHE_HOME", home.resolve("cache").toString());
    environment.putAll(variables);
    Path out = home.resolve("out");
    Path err = home.resolve("err");
    int status = builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start().waitFor();
    return new Run(status, Files.readString(out), Files.readString(err));
  }
}
