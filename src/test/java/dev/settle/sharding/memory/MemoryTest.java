package dev.settle.sharding.memory;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.settle.Corpus;
import dev.settle.graph.mlir.MlirReader;
import dev.settle.sharding.ShardingPrediction;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

class MemoryTest {
  /** Here XLA shards an argument or a result otherwise than the reference's `as_compiled` says. */
  private static final String SHARDED_OTHERWISE =
      """
      call_annotated_argument call_argument_conflict conflict_closed_result_stops_sideways
      constraint_unused_closed constraint_unused_open mesh_two_do_not_mix op_complex
      op_convolution_batch_groups order_y_first seed_002 seed_005 seed_009 seed_011 seed_033
      seed_043 seed_083 seed_084 seed_098""";

  /** T has 4,096 bytes, of which ROWS leaves 1,024 on each device. */
  private static ShardingPrediction predict(String functions) {
    String text =
        "sdy.mesh @mesh = <[\"x\"=4]>\n"
            + functions
                .replace("ROWS", "sdy.sharding = #sdy.sharding<@mesh, [{\"x\"}, {}]>")
                .replace("WHOLE", "sdy.sharding = #sdy.sharding<@mesh, [{}, {}]>")
                .replaceAll("\\bT\\b", "tensor<32x32xf32>");
    return ShardingPrediction.of(MlirReader.read(text));
  }

  private static SignatureBytes bytes(String functions) {
    return SignatureBytes.of(predict(functions).shardings());
  }

  @Test
  void anUnusedArgumentCountsAndOneResultNeedsNoTable() {
    assertEquals(
        new SignatureBytes(1024 + 4096, 1024, 0),
        bytes("func.func @main(%a: T {ROWS}, %b: T) -> T { return %a : T }"));
  }

  @Test
  void severalResultsHaveATableOfPointers() {
    assertEquals(
        new SignatureBytes(1024, 2 * 1024 + 16, 0),
        bytes("func.func @main(%a: T {ROWS}) -> (T, T) { return %a, %a : T, T }"));
  }

  @Test
  void elementsOfFourBitsArePackedButBooleansAreNot() {
    String main = "func.func @main(%%a: tensor<12x3x%s> {ROWS}) { return }";

    assertEquals(5, bytes(main.formatted("i4")).argumentBytes());
    assertEquals(5, bytes(main.formatted("f4E2M1FN")).argumentBytes());
    assertEquals(9, bytes(main.formatted("i1")).argumentBytes());
    assertEquals(72, bytes(main.formatted("complex<f32>")).argumentBytes());
  }

  @Test
  void aDonatedArgumentHoldsAResultOfItsSize() {
    String main =
        "func.func @main(%%a: T {ROWS%s}) -> (T {%s}) { %%0 = stablehlo.abs %%a : T return %%0 : T }";
    String donor = ", jax.buffer_donor = true";

    assertEquals(2048, predict(main.formatted("", "ROWS")).peakBytes());
    assertEquals(1024, predict(main.formatted(donor, "ROWS")).peakBytes());
    assertEquals(
        1024, bytes(main.formatted(", tf.aliasing_output = 0 : i32", "ROWS")).aliasBytes());
    assertEquals(0, bytes(main.formatted(donor, "WHOLE")).aliasBytes());
  }

  @Test
  void anArgumentOnTheHostTakesNoDeviceMemory() {
    String main =
        """
        func.func @main(%a: T {ROWS, mhlo.memory_kind = "pinned_host"}) -> T {
          %0 = stablehlo.abs %a : T
          return %0 : T
        }""";

    assertEquals(1024, predict(main).peakBytes());
  }

  @Test
  void eachCallHasItsOwnSizes() {
    String program =
        """
        func.func @main(%a: T {ROWS}, %b: T {WHOLE}) -> (T, T) {
          %0 = call @f(%b) : (T) -> T
          %1 = call @f(%a) : (T) -> T
          return %0, %1 : T, T
        }
        func.func private @f(%x: T) -> T {
          %0 = stablehlo.abs %x : T
          %1 = stablehlo.negate %0 : T
          return %1 : T
        }""";

    assertEquals(1024 + 4096 + 2 * 4096, predict(program).peakBytes());
  }

  @Test
  void aLoopCopiesNeitherWhatItOnlyReadsNorWhatItUpdatesInPlace() {
    String program =
        """
        func.func @main(%w: T {ROWS}, %s: T {ROWS DONOR}, %go: tensor<i1>) -> T {
          %0:2 = stablehlo.while(%a = %w, %b = %s) : T, T
          cond { stablehlo.return %go : tensor<i1> }
          do {
            %1 = stablehlo.add %a, %b : T
            stablehlo.return %a, %1 : T, T
          }
          return %0#1 : T
        }""";

    assertEquals(3 * 1024 + 1, predict(program.replace(" DONOR", "")).peakBytes());
    assertEquals(
        2 * 1024 + 1, predict(program.replace(" DONOR", ", jax.buffer_donor = true")).peakBytes());
  }

  @Test
  void aGatheredOperandIsLiveWhileItsOpRuns() {
    String main =
        """
        func.func @main(%a: T {ROWS}) -> T {
          %0 = stablehlo.custom_call @opaque(%a) : (T) -> T
          return %0 : T
        }""";

    assertEquals(1024 + 4096 + 4096, predict(main).peakBytes());
  }

  @Test
  void wholeModelsHaveXlasBytesAndTheSolversPeak() throws IOException {
    Path index = Corpus.fixture("sharding/real/index.tsv");
    List<String> lines = Files.readAllLines(index);
    assertEquals(13, lines.size());
    for (String line : lines.subList(1, lines.size())) {
      String[] row = line.split("\t", -1);
      ShardingPrediction prediction = read(index.resolveSibling(row[0]));

      assertEquals(xlasBytes(row), SignatureBytes.of(prediction.shardings()), row[0]);
      assertPeakIsTheSolvers(prediction, row[0]);
    }
  }

  private static SignatureBytes xlasBytes(String[] row) {
    return new SignatureBytes(
        Long.parseLong(row[8]), Long.parseLong(row[9]), Long.parseLong(row[10]));
  }

  @Test
  void theBytesAreXlasWhereverTheSignatureIsShardedAlike() throws IOException {
    Set<String> different = new TreeSet<>();
    int compared = 0;
    for (String folder : List.of("real", "rules", "random")) {
      Path index = Corpus.path("stablehlo/" + folder + "/index.tsv");
      for (String line : Files.readAllLines(index)) {
        String[] row = line.split("\t", -1);
        if (row[4].equals("ok")) {
          ShardingPrediction prediction = read(index.resolveSibling(row[0]));
          if (!xlasBytes(row).equals(SignatureBytes.of(prediction.shardings()))) {
            different.add(row[0].replace(".mlir", ""));
          }
          compared++;
        }
      }
    }
    assertEquals(315, compared);
    assertEquals(new TreeSet<>(List.of(SHARDED_OTHERWISE.split("\\s+"))), different);
  }

  @Test
  void aValueThatAReducerReadsIsLiveUntilTheReduction() {
    String program =
        """
        func.func @main(%a: T {ROWS}, %s: tensor<f32>) -> tensor<f32> {
          %0 = stablehlo.abs %s : tensor<f32>
          %zero = stablehlo.negate %0 : tensor<f32>
          %1 = stablehlo.abs %a : T
          %2 = stablehlo.negate %1 : T
          %3 = "stablehlo.reduce"(%2, %zero) ({
            ^bb0(%x: tensor<f32>, %y: tensor<f32>):
              stablehlo.return %0 : tensor<f32>
          }) {dimensions = array<i64: 0, 1>} : (T, tensor<f32>) -> tensor<f32>
          return %3 : tensor<f32>
        }""";

    assertEquals(3 * 1024 + 3 * 4, predict(program).peakBytes());
    assertPeakIsTheSolvers(predict(program), "main");
  }

  @Test
  void straightLineCodeHasThePeakThatTheSolverFinds() throws IOException {
    for (String folder : List.of("real", "rules", "random")) {
      Path index = Corpus.path("stablehlo/" + folder + "/index.tsv");
      for (String line : Files.readAllLines(index)) {
        String[] row = line.split("\t", -1);
        if (row[4].equals("ok")) {
          assertPeakIsTheSolvers(read(index.resolveSibling(row[0])), row[0]);
        }
      }
    }
  }

  private static void assertPeakIsTheSolvers(ShardingPrediction prediction, String name) {
    DevicePeak.Meter meter = new DevicePeak.Meter(prediction.program().graph());
    DevicePeak expected = meter.measureBySolver(prediction.shardings(), prediction.collectives());
    DevicePeak actual = meter.measure(prediction.shardings(), prediction.collectives());

    assertEquals(expected.bytes(), actual.bytes(), name);
    assertEquals(expected.op(), actual.op(), name);
    assertEquals(expected.held(), actual.held(), name);
  }

  private static ShardingPrediction read(Path file) throws IOException {
    String text = Corpus.text(file);
    return ShardingPrediction.of(MlirReader.read(text));
  }
}
