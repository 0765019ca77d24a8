package dev.settle.sharding.check;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.Corpus;
import dev.settle.graph.OpGraph;
import dev.settle.graph.mlir.MlirReader;
import dev.settle.lattice.sharding.Axes;
import dev.settle.lattice.sharding.Axis;
import dev.settle.lattice.sharding.Mesh;
import dev.settle.lattice.sharding.Sharding;
import dev.settle.placer.Code;
import dev.settle.placer.Diagnostic;
import dev.settle.placer.Diagnostic.Severity;
import dev.settle.sharding.ShardingPrediction;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShardingCheckTest {
  private static final CheckOptions SMALL_DEVICE = CheckOptions.DEFAULT.withDeviceBytes(512 << 20);
  private static final CheckOptions NO_TRIALS = new CheckOptions(OptionalLong.empty(), 0);

  private static OpGraph read(Path file) throws IOException {
    return MlirReader.read(Corpus.text(file));
  }

  private static OpGraph fault(String name) throws IOException {
    return read(Corpus.fixture("sharding/faults/" + name + ".mlir"));
  }

  /** Returns the errors and warnings. */
  private static List<ShardingFinding> check(OpGraph graph, CheckOptions options) {
    return ShardingCheck.run(ShardingPrediction.of(graph).shardings(), options).findings().stream()
        .filter(finding -> finding.diagnostic().severity() != Severity.NOTE)
        .toList();
  }

  private static List<Code> codes(List<ShardingFinding> findings) {
    return findings.stream().map(finding -> finding.diagnostic().code()).toList();
  }

  private static OpGraph program(String main) {
    String rows = "sdy.sharding = #sdy.sharding<@mesh, [{\"x\"}, {}]>";
    return MlirReader.read(
        "sdy.mesh @mesh = <[\"x\"=4]>\n"
            + main.replace("ROWS", rows).replaceAll("\\bT\\b", "tensor<32x32xf32>"));
  }

  /** bench/sharding/advice.py pastes these cures into the programs, and XLA confirms each. */
  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          replicated_product;     LARGE_REPLICATED;       NEW_CONSTRAINT; [data,-]
          replicated_weight;      LARGE_REPLICATED;       ARGUMENT;       [-,data*model]
          no_rule;                NO_SHARDING_RULE;       SHARD_MAP;      [data,-]
          rematerialization;      FULL_REMATERIALIZATION; CONSTRAINT;     [data,-]
          competing;              COMPETING_ANNOTATIONS;  ARGUMENT;       [model,-]
          indivisible_constraint; INDIVISIBLE_AXIS;       CONSTRAINT;     [-,data]
          indivisible_heads;      INDIVISIBLE_AXIS;       ARGUMENT;       [-,-]
          out_of_memory;          OUT_OF_MEMORY;          ARGUMENT;       [-,data]
          """)
  void aFaultHasOneFindingAndACureThatEndsIt(
      String name, Code code, Cure.Kind kind, String sharding) throws IOException {
    List<ShardingFinding> findings = check(fault(name), SMALL_DEVICE);

    assertEquals(List.of(code), codes(findings));
    Cure cure = findings.get(0).cure().orElseThrow();
    Cure.Edit edit = cure.changes().get(0);
    assertTrue(cure.ends());
    assertEquals(kind, edit.kind());
    assertEquals(sharding, edit.sharding().toString());
    assertTrue(findings.get(0).diagnostic().fix().text().contains(edit.python()));
    assertTrue(
        cure.traffic().after() < cure.traffic().before()
            || cure.peak().after() < cure.peak().before());
  }

  @Test
  void fsdpWithNoConstraintLosesItsBatchUntilTheEmbeddingIsPinned() throws IOException {
    OpGraph graph = read(Corpus.fixture("sharding/faults/transformer_unpinned.mlir.gz"));

    List<ShardingFinding> findings = check(graph, CheckOptions.DEFAULT);

    assertEquals(List.of(Code.COMPETING_ANNOTATIONS), codes(findings));
    Cure cure = findings.get(0).cure().orElseThrow();
    assertEquals("[data,-,-]", cure.changes().get(0).sharding().toString());
    assertTrue(cure.ends() && cure.traffic().after() < cure.traffic().before() / 2);
  }

  @Test
  void ordinaryProgramsGetNoWarning() throws IOException {
    try (Stream<Path> files = Files.list(Corpus.fixture("sharding/ordinary"))) {
      List<Path> all = files.sorted().toList();
      assertFalse(all.isEmpty());
      for (Path file : all) {
        assertEquals(List.of(), codes(check(read(file), NO_TRIALS)), file.toString());
      }
    }
  }

  @Test
  void norDoTheOrdinaryReferencePrograms() throws IOException {
    for (String scheme : List.of("data", "fsdp", "megatron")) {
      for (String name : List.of("mlp_" + scheme + ".mlir", "transformer_" + scheme + ".mlir.gz")) {
        OpGraph graph = read(Corpus.path("stablehlo/real/" + name));
        assertEquals(List.of(), codes(check(graph, NO_TRIALS)), name);
      }
    }
  }

  @Test
  void equalLayersAreOneFindingWithOneCure() {
    StringBuilder main = new StringBuilder("func.func @main(%v0: T {ROWS}) -> T {\n");
    for (int layer = 1; layer <= 80; layer++) {
      main.append("%%e%d = chlo.erf %%v%d : T -> T\n".formatted(layer, layer - 1));
      main.append("%%v%d = stablehlo.add %%e%d, %%v0 : T\n".formatted(layer, layer));
    }

    List<ShardingFinding> findings =
        check(program(main + "return %v80 : T }"), CheckOptions.DEFAULT);

    assertEquals(List.of(Code.NO_SHARDING_RULE), codes(findings));
    assertEquals(80, findings.get(0).diagnostic().nodes().size());
    assertEquals(new Cure.Effect(80 * 4096, 0), findings.get(0).cure().orElseThrow().traffic());
  }

  @Test
  void adviceThatWasNotTriedSaysSo() throws IOException {
    ShardingFinding finding = check(fault("no_rule"), NO_TRIALS).get(0);

    assertTrue(finding.cure().isEmpty());
    assertTrue(finding.diagnostic().fix().text().startsWith("Not tried"));
  }

  @Test
  void aFaultThatNoAnnotationEndsHasNoCure() {
    OpGraph graph =
        program(
            """
            func.func @main(%a: T {ROWS}) -> tensor<f32> {
              %0 = stablehlo.custom_call @norm(%a) : (T) -> tensor<f32>
              return %0 : tensor<f32>
            }""");

    ShardingFinding finding = check(graph, CheckOptions.DEFAULT).get(0);

    assertTrue(finding.cure().isEmpty());
    assertTrue(finding.diagnostic().fix().text().startsWith("Settle knows no annotation"));
  }

  @Test
  void aCureThatOnlyHelpsSaysSo() throws IOException {
    CheckOptions tiny = CheckOptions.DEFAULT.withDeviceBytes(1 << 20);
    Diagnostic finding = check(fault("out_of_memory"), tiny).get(0).diagnostic();

    assertTrue(finding.isError());
    assertTrue(finding.fix().text().contains("does not end it"), finding.fix().text());
  }

  @Test
  void theCauseNamesBothAnnotationsAndTheOrder() throws IOException {
    String cause =
        check(fault("competing"), NO_TRIALS).get(0).diagnostic().cause().stream()
            .map(Diagnostic.Step::text)
            .collect(Collectors.joining("\n"));

    for (String part : List.of("%arg1 (a)", "%arg2 (b)", "another order")) {
      assertTrue(cause.contains(part), cause);
    }
  }

  @Test
  void anAxisNameStaysTextInPython() {
    Axis odd = Axis.of("it's\\", 2);
    Axis plain = Axis.of("y", 2);
    Sharding sharding =
        Sharding.closed(Mesh.of("mesh", odd, plain), List.of(Axes.of(odd, plain), Axes.NONE));

    assertEquals("P(('it\\'s\\\\', 'y'), None)", PythonAdvice.spec(sharding));
  }
}
