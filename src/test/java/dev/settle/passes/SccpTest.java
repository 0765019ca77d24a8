package dev.settle.passes;

import static dev.settle.tensorflow.Models.floats;
import static dev.settle.tensorflow.Models.function;
import static dev.settle.tensorflow.Models.input;
import static dev.settle.tensorflow.Models.node;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.settle.Corpus;
import dev.settle.cli.Run;
import dev.settle.dataflow.Solution;
import dev.settle.dataflow.Solver;
import dev.settle.dataflow.analyses.Constants;
import dev.settle.graph.OpGraph;
import dev.settle.graph.mlir.MlirReader;
import dev.settle.passes.builtin.BuiltinPasses;
import dev.settle.tensorflow.Models;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** The {@code constants} analysis and its rewrite, against MLIR's answers and on a model. */
class SccpTest {
  private static final Path PROGRAMS = Corpus.fixture("passes/sccp");
  private static final String FACTS = ".facts.tsv";

  @TestFactory
  Stream<DynamicTest> theFactsAndTheOutputAreMlirs() throws IOException {
    List<String> names;
    try (Stream<Path> files = Files.list(PROGRAMS)) {
      names = files.map(Path::toString).filter(name -> name.endsWith(FACTS)).sorted().toList();
    }
    assertEquals(23, names.size());
    return names.stream().map(name -> dynamicTest(name, () -> check(name.replace(FACTS, ""))));
  }

  @Test
  void aStablehloProgramGetsItsOwnConstantsWithinEachIsolatedRegion(@TempDir Path folder)
      throws IOException {
    String program =
        """
        func.func @main() -> tensor<i32> {
          %two = stablehlo.constant dense<2> : tensor<i32>
          %r = sdy.named_computation<"f">(%two) (%x: tensor<i32>) {
            %sum = stablehlo.add %x, %x : tensor<i32>
            stablehlo.custom_call @print(%sum) {has_side_effect = true} : (tensor<i32>) -> ()
            sdy.return %sum : tensor<i32>
          } : (tensor<i32>) -> tensor<i32>
          return %r : tensor<i32>
        }
        """;
    Path input = Files.writeString(folder.resolve("in.mlir"), program);
    String out = Run.settle("opt", input, "--pass-pipeline", "sccp").out();
    assertEquals(
        2, out.lines().filter(line -> line.contains("stablehlo.constant dense<4>")).count(), out);
  }

  private static void check(String stem) throws IOException {
    Path input = Path.of(stem + ".generic.mlir");
    Run run = Run.settle("analyze", input, "--analysis", "constants", "--format", "tsv");
    List<String> missing = new ArrayList<>(Files.readAllLines(Path.of(stem + FACTS)));
    run.out().lines().forEach(row -> missing.remove(row.substring(row.indexOf('\t') + 1)));
    assertEquals(List.of("value\tconstant"), missing);

    OpGraph graph = MlirReader.read(input);
    assertEquals(List.of(), BuiltinPasses.registry().parse("sccp").run(graph).remarks());
    assertEquals(
        Outline.of(MlirReader.read(Path.of(stem + ".expected.generic.mlir"))), Outline.of(graph));
  }

  @Test
  void poisonAndFoldedTensorsGetOpsThatCanHoldThem() {
    OpGraph graph =
        MlirReader.read(
            """
            func.func @f() -> (f32, tensor<2xi8>) {
              %poison = ub.poison : f32
              %one = arith.constant 1 : i8
              %ones = tensor.splat %one : tensor<2xi8>
              return %poison, %ones : f32, tensor<2xi8>
            }
            """);
    BuiltinPasses.registry().parse("sccp").run(graph);
    assertEquals(
        List.of("ub.poison", "arith.constant"),
        graph.functions().get(0).returns().get(0).operands().stream()
            .map(value -> value.owner().name())
            .toList());
  }

  @Test
  void nansOfDifferentBitsStayApart() {
    OpGraph graph =
        MlirReader.read(
            """
            func.func @masks() -> (f32, f32, f32) {
              %all_ones = arith.constant 0xFFFFFFFF : f32
              %no_sign = arith.constant 0x7FFFFFFF : f32
              %signalling = arith.constant 0x7F800001 : f32
              return %all_ones, %no_sign, %signalling : f32, f32, f32
            }
            """);
    BuiltinPasses.registry().parse("sccp").run(graph);
    assertEquals(
        List.of("0xFFFFFFFF : f32", "0x7FFFFFFF : f32", "0x7F800001 : f32"),
        graph.functions().get(0).returns().get(0).operands().stream()
            .map(value -> value.owner().attributes().get("value").orElseThrow().toString())
            .toList());
  }

  private static String constant(String name, String type, String value) {
    String tensor = "value=tensor { dtype: " + type + " tensor_shape {} " + value + " }";
    return node(name, "Const", "dtype=" + type, tensor);
  }

  private static String branch(String name) {
    return function(name, "x DT_FLOAT", name + "_neg:y:0", floats(name + "_neg", "Neg", "x"));
  }

  @Test
  void constantsDecideTheBranchesOfAModel() {
    String in = "Tin=list { type: DT_FLOAT }";
    String out = "Tout=list { type: DT_FLOAT }";
    String cases = "branches=list { func { name: 'first' } func { name: 'last' } }";
    OpGraph graph =
        Models.of(
                input("x"),
                constant("two", "DT_INT32", "int_val: 2"),
                constant("nine", "DT_INT32", "int_val: 9"),
                node("less", "Less", "two", "nine", "T=DT_INT32"),
                floats("switch", "Switch", "x", "less"),
                floats("if_false", "Neg", "switch:0"),
                floats("if_true", "Neg", "switch:1"),
                floats("waits", "Neg", "x", "^if_false"),
                floats("merge", "Merge", "if_false", "if_true", "N=i: 2"),
                node(
                    "if",
                    "If",
                    "less",
                    "x",
                    "Tcond=DT_BOOL",
                    in,
                    out,
                    "then_branch=func { name: 'then' }",
                    "else_branch=func { name: 'else' }"),
                node("case", "Case", "nine", "x", in, out, cases),
                branch("then"),
                branch("else"),
                branch("first"),
                branch("last"))
            .graph();
    Solution solution = new Solver().solve(graph, Constants.ANALYSIS);

    assertEquals(
        List.of("else_neg", "first_neg", "if_false", "waits"),
        graph.ops().stream()
            .filter(op -> op.name().startsWith("tf.") && !solution.isReachable(op))
            .map(op -> op.nodeName().orElseThrow())
            .sorted()
            .toList());
  }
}
