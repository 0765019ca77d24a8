package dev.settle.passes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotSame;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.graph.Attribute;
import dev.settle.graph.Attributes;
import dev.settle.graph.InputException;
import dev.settle.graph.Location;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.mlir.MlirReader;
import dev.settle.passes.Pass.State;
import dev.settle.passes.builtin.BuiltinPasses;
import dev.settle.passes.resources.Identities;
import dev.settle.placer.Cluster;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.jar.JarOutputStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class PassRegistryTest {
  private final OpGraph graph =
      MlirReader.read(
          """
          module attributes {tf.versions = 1} {
            func.func @main(%x: tensor<f32> {tf.device = "/gpu:0"}) -> tensor<f32> {
              cf.br ^first
            ^second(%z: tensor<f32>):
              %sum = "tf.AddV2"(%y, %z) : (tensor<f32>, tensor<f32>) -> tensor<f32>
              return %sum : tensor<f32>
            ^first:
              %y = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
              cf.br ^second(%y : tensor<f32>)
            }
          }
          """);
  private final List<String> log = new ArrayList<>();

  private TestPass logging(String name) {
    return TestPass.of(name, context -> log.add(name));
  }

  private static Op negation(PassContext context) {
    return context.walk("tf.Neg").get(0);
  }

  @Test
  void passesWithAPriorityRunLowestFirst() {
    new PassRegistry()
        .register(logging("a").at(20))
        .register(logging("b"))
        .register(logging("c").at(-5))
        .byPriority()
        .run(graph);
    assertEquals(List.of("c", "a"), log);
  }

  @Test
  void aNameOrAPriorityIsTakenOnce() {
    PassRegistry registry = new PassRegistry().register(logging("a").at(1));
    for (Pass pass : List.of(logging("a"), logging("b").at(1), logging("a b"), logging("any"))) {
      assertThrows(IllegalArgumentException.class, () -> registry.register(pass));
    }
    assertEquals(1, registry.passes().size());
  }

  @Test
  void eachPassIsAskedOnceBeforeAnyRuns() {
    Pass wantsDevices =
        logging("b")
            .when(
                (devices, asked) -> {
                  log.add("asked");
                  return devices.isPresent() ? State.ENABLED : State.DISABLED;
                });
    Pipeline pipeline =
        new PassRegistry().register(logging("a")).register(wantsDevices).parse("a,b,b");
    assertEquals(1, pipeline.run(graph).ran());
    assertEquals(3, pipeline.run(graph, Cluster.parse("cpu=1")).ran());
    assertEquals(List.of("asked", "a", "asked", "a", "b", "b"), log);
  }

  @Test
  void anErrorStopsThePipeline() {
    Pass refusing =
        TestPass.of(
            "refuse",
            context -> {
              throw PassException.about(negation(context), "is\nnot welcome");
            });
    Pipeline.Outcome outcome =
        new PassRegistry().register(refusing).register(logging("a")).parse("refuse,a").run(graph);
    assertTrue(outcome.failed());
    assertEquals(List.of(), log);
    assertEquals(
        List.of("<text>:8:10: error: 'tf.Neg' op is\\nnot welcome"),
        outcome.remarks().get(0).lines());
  }

  @Test
  void aPassThatLeavesTheGraphInvalidFails() {
    Pass breaking = TestPass.of("break", PassRegistryTest::breakDominance);
    Pipeline.Outcome outcome = new PassRegistry().register(breaking).parse("break").run(graph);
    assertTrue(outcome.failed());
    assertTrue(outcome.remarks().get(0).lines().toString().contains("'break'"));
  }

  private static void breakDominance(PassContext context) {
    negation(context).input(0).set(negation(context).result(0));
  }

  static Stream<Consumer<PassContext>> failures() {
    return Stream.of(
        PassRegistryTest::breakDominance,
        context -> negation(context).erase(),
        context -> {
          throw PassException.at(negation(context), "no");
        });
  }

  @ParameterizedTest
  @MethodSource("failures")
  void aFailureWithFallbackLeavesTheGraphAsItWas(Consumer<PassContext> failure) {
    Consumer<PassContext> edits =
        context -> {
          negation(context).setDevice("/cpu:0");
          graph.module().setAttribute("edited", Attribute.of(true));
          graph.newOp(
              "tf.Stray",
              negation(context).results(),
              List.of(),
              Attributes.EMPTY,
              Location.UNKNOWN);
          context.warn(negation(context), "was edited", List.of());
        };
    Pass risky = TestPass.of("risky", edits.andThen(failure)).when((d, g) -> State.FALLBACK);
    String before = Outline.of(graph) + graph.ops() + graph.vertexSet().size();

    Pipeline.Outcome outcome =
        new PassRegistry().register(risky).register(logging("a")).parse("risky,a").run(graph);

    assertEquals(before, Outline.of(graph) + graph.ops() + graph.vertexSet().size());
    assertFalse(outcome.failed());
    assertEquals(1, outcome.fallbacks());
    assertEquals(List.of("a"), log);
    assertEquals(
        List.of("'risky' failed, so the graph is as it was"),
        outcome.remarks().stream().map(Remark::message).toList());
  }

  @Test
  void aSuccessWithFallbackKeepsItsEdits() {
    Pass placing =
        TestPass.of("place", context -> negation(context).setDevice("/cpu:0"))
            .when((devices, asked) -> State.FALLBACK);
    assertEquals(0, new PassRegistry().register(placing).parse("place").run(graph).fallbacks());
    assertTrue(Outline.of(graph).contains("/cpu:0"));
  }

  @Test
  void passesShareIdentitiesUntilTheGraphIsEdited() {
    List<Identities> seen = new ArrayList<>();
    new PassRegistry()
        .register(TestPass.of("look", context -> seen.add(Identities.of(context))))
        .register(TestPass.of("edit", context -> negation(context).setDevice("/cpu:0")))
        .parse("look,look,edit,look")
        .run(graph);
    assertSame(seen.get(0), seen.get(1));
    assertNotSame(seen.get(1), seen.get(2));
  }

  @Test
  void theManualsExampleRuns() {
    PassRegistry registry = BuiltinPasses.registry().register(new PlaceOnOperands());
    Pipeline.Outcome outcome = registry.parse("place-on-operands{op=tf.Neg}").run(graph);

    assertFalse(outcome.failed());
    assertTrue(Outline.of(graph).contains("{device = \"/device:GPU:0\"}"));
  }

  @Test
  void aJarCanListPasses(@TempDir Path folder) throws IOException {
    try (URLClassLoader good = listing(folder.resolve("a.jar"), PlaceOnOperands.class.getName());
        URLClassLoader bad = listing(folder.resolve("b.jar"), "org.example.Missing")) {
      assertTrue(new PassRegistry().load(good).find("place-on-operands").isPresent());
      InputException refusal =
          assertThrows(InputException.class, () -> new PassRegistry().load(bad));
      assertTrue(refusal.getMessage().contains("org.example.Missing"));
    }
  }

  private static URLClassLoader listing(Path jar, String pass) throws IOException {
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
      out.putNextEntry(new ZipEntry("META-INF/services/" + Pass.class.getName()));
      out.write(pass.getBytes(UTF_8));
    }
    return new URLClassLoader(new URL[] {jar.toUri().toURL()}, Pass.class.getClassLoader());
  }
}
