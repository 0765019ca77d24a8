package dev.settle.planning.programs;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.graph.InputException;
import dev.settle.graph.OpGraph;
import dev.settle.graph.mlir.MlirReader;
import dev.settle.placer.Cluster;
import dev.settle.planning.Objective;
import dev.settle.planning.Plan;
import dev.settle.planning.Problem;
import dev.settle.planning.formats.Stage;
import dev.settle.planning.score.Scorer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProgramWorkloadTest {
  private static final Path GPT = Path.of("../examples/planning/gpt.mlir");
  private static final double PRODUCT = 2 * 64 * 64 * 64;

  private static ProgramWorkload workload(OpGraph graph) {
    return new ProgramWorkload(graph, "test", Cluster.parse("gpu=2"), Objective.MAX_LOAD_ORDERED);
  }

  /** In the text, {@code T} is a square matrix, and {@code DOT a, b;} multiplies two. */
  private static ProgramWorkload workload(String text) {
    return workload(
        MlirReader.read(
            text.replaceAll(
                    "DOT ([^;]*);",
                    "stablehlo.dot_general $1, contracting_dims = [1] x [0] : (T, T) -> T")
                .replaceAll("\\bT\\b", "tensor<64x64xf32>")));
  }

  private static double operations(ProgramWorkload workload) {
    Problem problem = workload.problem();
    Plan together = Plan.of(problem, new int[problem.taskCount()]);
    return workload.stages(Scorer.score(problem, together)).stream()
        .mapToDouble(Stage::operations)
        .sum();
  }

  private static List<String> names(Problem problem) {
    return IntStream.range(0, problem.taskCount()).mapToObj(t -> problem.task(t).name()).toList();
  }

  private static int group(Problem problem, String name) {
    return problem.group(names(problem).indexOf(name));
  }

  @Test
  void callsAreInlinedAndConstantsAndBroadcastsGetNoNode() {
    ProgramWorkload workload =
        workload(
            """
            func.func @main(%x: T, %v: T, %w: T) -> T {
              %c = stablehlo.constant dense<1.0> : tensor<f32>
              %ones = stablehlo.broadcast_in_dim %c, dims = [] : (tensor<f32>) -> T
              %twos = stablehlo.add %ones, %ones : T
              %0 = call @layer(%x, %v, %twos) : (T, T, T) -> T
              %1 = call @layer(%0, %w, %twos) : (T, T, T) -> T
              return %1 : T
            }
            func.func private @layer(%x: T, %w: T, %b: T) -> T {
              %0 = DOT %x, %w;
              %1 = stablehlo.add %0, %b : T
              return %1 : T
            }
            """);
    Problem problem = workload.problem();
    assertEquals(
        "main/%x main/%v main/%w main/%0:layer/%0 main/%0:layer/%1 main/%1:layer/%0 main/%1:layer/%1",
        String.join(" ", names(problem)));
    assertEquals(2 * (PRODUCT + 64 * 64), operations(workload));
    assertEquals(group(problem, "main/%w"), group(problem, "main/%1:layer/%0"));
    assertNotEquals(group(problem, "main/%v"), group(problem, "main/%w"));
    assertEquals(4 * 64 * 64, problem.task(2).size());
  }

  @Test
  void aWeightThatIsReadAtTwoDepthsDoesNotTieThem() {
    Problem problem =
        workload(
                """
                func.func @main(%x: T, %tied: T, %w: T) -> T {
                  %0 = DOT %x, %tied;
                  %1 = DOT %0, %w;
                  %2 = DOT %1, %tied;
                  return %2 : T
                }
                """)
            .problem();
    assertEquals(group(problem, "main/%tied"), group(problem, "main/%0"));
    assertNotEquals(group(problem, "main/%0"), group(problem, "main/%2"));
  }

  @ParameterizedTest
  @CsvSource({"%ten, 10, false", "%n, 128, true"})
  void aLoopCostsItsTrips(String limit, int trips, boolean isGuess) {
    ProgramWorkload workload =
        workload(
            """
            func.func @main(%x: T, %w: T, %n: tensor<i32>) -> T {
              %zero = stablehlo.constant dense<0> : tensor<i32>
              %one = stablehlo.constant dense<1> : tensor<i32>
              %ten = stablehlo.constant dense<10> : tensor<i32>
              %0:2 = stablehlo.while(%i = %zero, %h = %x) : tensor<i32>, T
              cond {
                %1 = stablehlo.compare LT, %i, LIMIT, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
                stablehlo.return %1 : tensor<i1>
              } do {
                %1 = stablehlo.add %i, %one : tensor<i32>
                %2 = DOT %h, %w;
                stablehlo.return %1, %2 : tensor<i32>, T
              }
              return %0#1 : T
            }
            """
                .replace("LIMIT", limit));
    assertEquals(trips * (PRODUCT + 2), operations(workload));
    assertEquals(isGuess, workload.step().isGuess());
  }

  @Test
  void aSumOfGradientsBelongsToTheBackwardPass() {
    Problem problem =
        workload(
                """
                func.func @main(%x: T, %more: tensor<i1>) -> T {
                  %zero = stablehlo.constant dense<0.0> : T
                  %0 = stablehlo.while(%sum = %zero) : T
                  cond {
                    stablehlo.return %more : tensor<i1>
                  } do {
                    %1 = DOT %x, %x; loc("jit(f)/while/body/jvp()/dot_general")
                    %2 = DOT %1, %x; loc("jit(f)/while/body/transpose(jvp())/dot_general")
                    %3 = stablehlo.add %sum, %2 : T loc("jit(f)/while/body/add")
                    stablehlo.return %3 : T
                  }
                  return %0 : T
                }
                """)
            .problem();
    List<String> backward =
        names(problem).stream()
            .filter(name -> problem.task(names(problem).indexOf(name)).backward())
            .toList();
    assertEquals(List.of("main/%0/%sum", "main/%0/%2", "main/%0/%3"), backward);
    assertEquals(group(problem, "main/%0/%sum"), group(problem, "main/%0/%3"));
  }

  @Test
  void aConditionalCostsItsDearestBranch() {
    ProgramWorkload workload =
        workload(
            """
            func.func @main(%x: T, %i: tensor<i32>) -> T {
              %0 = "stablehlo.case"(%i) ({
                %1 = stablehlo.negate %x : T
                stablehlo.return %1 : T
              }, {
                %1 = DOT %x, %x;
                stablehlo.return %1 : T
              }) : (tensor<i32>) -> T
              return %0 : T
            }
            """);
    assertEquals(PRODUCT, operations(workload));
    assertEquals(2, workload.problem().edges().size());
  }

  @Test
  void aShardMapCostsAllOfItsShards() {
    ProgramWorkload workload =
        workload(
            """
            sdy.mesh @mesh = <["x"=4]>
            func.func @main(%x: tensor<256x64xf32>) -> tensor<256x64xf32> {
              %0 = sdy.manual_computation(%x) in_shardings=[<@mesh, [{"x"}, {}]>]
                  out_shardings=[<@mesh, [{"x"}, {}]>] manual_axes={"x"} (%shard: T) {
                %1 = DOT %shard, %shard;
                sdy.return %1 : T
              } : (tensor<256x64xf32>) -> tensor<256x64xf32>
              return %0 : tensor<256x64xf32>
            }
            """);
    assertEquals(4 * PRODUCT, operations(workload));
    assertTrue(workload.costs().notes().toString().contains("shardings are left aside"));
  }

  @Test
  void aConvolutionDoesNotCountItsPadding() {
    String text =
        """
        func.func @main(%x: tensor<2x8x3xf32>, %k: tensor<3x3x5xf32>) -> tensor<2x8x5xf32> {
          %0 = stablehlo.convolution(%x, %k) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f],
              window = {pad = [[1, 1]]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64}
              : (tensor<2x8x3xf32>, tensor<3x3x5xf32>) -> tensor<2x8x5xf32>
          return %0 : tensor<2x8x5xf32>
        }
        """;
    assertEquals(2 * 2 * 3 * 5 * (8 * 3 - 2), operations(workload(text)));
  }

  @Test
  void anOpaqueCustomCallIsAGuessThatIsNamed() {
    ProgramWorkload workload =
        workload(
            """
            func.func @main(%x: T) -> T {
              %0 = stablehlo.custom_call @flash(%x) : (T) -> T
              return %0 : T
            }
            """);
    assertTrue(workload.step().isGuess());
    assertTrue(workload.costs().notes().get(0).contains("@flash"));
  }

  @ParameterizedTest
  @CsvSource({
    "?, stablehlo.abs %0 : S, concrete shapes",
    "4, call @main(%0) : (S) -> S, recursive"
  })
  void whatCannotBeCostedIsRefused(String size, String op, String cause) {
    String text =
        "func.func @main(%x: S) -> S { %0 = stablehlo.abs %x : S  %1 = " + op + " return %1 : S }";
    InputException refusal =
        assertThrows(
            InputException.class, () -> workload(text.replace("S", "tensor<" + size + "xf32>")));
    assertTrue(refusal.getMessage().contains(cause), refusal.getMessage());
  }

  @Test
  void eachLayerOfAScanKeepsItsWeightsAndBothPassesTogether() {
    Problem problem = workload(MlirReader.read(GPT)).problem();
    int layer = group(problem, "main/%arg2[5]");
    assertNotEquals(layer, group(problem, "main/%arg2[6]"));
    List<Integer> members =
        IntStream.range(0, problem.taskCount())
            .filter(task -> problem.group(task) == layer)
            .boxed()
            .toList();
    double weights = 4 * 1024 * 4096;
    assertEquals(weights, problem.task(members.get(0)).size());
    members.forEach(task -> assertTrue(problem.task(task).name().endsWith("[5]")));
    assertTrue(members.stream().anyMatch(task -> problem.task(task).backward()));
    assertFalse(members.stream().allMatch(task -> problem.task(task).backward()));
  }

  @Test
  void aBackwardLoopGoesWithTheLoopThatStackedItsInputs() {
    String copyRows =
        """
        TO:2 = stablehlo.while(%i = %zero, %out = %empty) : tensor<i32>, tensor<4x8xf32>
        cond {
          %go = stablehlo.compare LT, %i, %four, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
          stablehlo.return %go : tensor<i1>
        } do {
          %row = stablehlo.dynamic_slice FROM, %i, %zero, sizes = [1, 8]
              : (tensor<4x8xf32>, tensor<i32>, tensor<i32>) -> tensor<1x8xf32>
          %new = stablehlo.dynamic_update_slice %out, %row, %i, %zero
              : (tensor<4x8xf32>, tensor<1x8xf32>, tensor<i32>, tensor<i32>) -> tensor<4x8xf32>
          %next = stablehlo.add %i, %one : tensor<i32>
          stablehlo.return %next, %new : tensor<i32>, tensor<4x8xf32>
        }
        """;
    String text =
        """
        func.func @main(%w: tensor<4x8xf32>) -> tensor<4x8xf32> {
          %zero = stablehlo.constant dense<0> : tensor<i32>
          %one = stablehlo.constant dense<1> : tensor<i32>
          %four = stablehlo.constant dense<4> : tensor<i32>
          %empty = stablehlo.constant dense<0.0> : tensor<4x8xf32>
          FORWARD loc("jit(f)/jvp()/while")
          BACKWARD loc("jit(f)/transpose(jvp())/while")
          return %1#1 : tensor<4x8xf32>
        }
        """
            .replace("FORWARD", copyRows.replace("TO", "%0").replace("FROM", "%w"))
            .replace("BACKWARD", copyRows.replace("TO", "%1").replace("FROM", "%0#1"));
    Problem problem = workload(text).problem();
    assertEquals(group(problem, "main/%0[2]"), group(problem, "main/%1[2]"));
    assertNotEquals(group(problem, "main/%0[2]"), group(problem, "main/%1[1]"));
  }

  @Test
  void withoutLocationsTheLossShowsTheBackwardPass() throws IOException {
    String text = Files.readString(GPT);
    Problem located = workload(MlirReader.read(text)).problem();
    String bare =
        text.replaceAll(
            "(?m)^#loc.*$| loc\\((\"[^\"]*\")?(\\(#loc\\d*\\)|#loc\\d*|unknown)?\\)", "");
    Problem plain = workload(MlirReader.read(bare)).problem();
    assertEquals(names(located), names(plain));
    assertEquals(1, backwardTime(plain) / backwardTime(located), 0.02);
  }

  private static double backwardTime(Problem problem) {
    return IntStream.range(0, problem.taskCount())
        .filter(task -> problem.task(task).backward())
        .mapToDouble(task -> problem.time(task, 1))
        .sum();
  }
}
