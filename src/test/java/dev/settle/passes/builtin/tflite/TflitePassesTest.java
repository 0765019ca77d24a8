package dev.settle.passes.builtin.tflite;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.graph.Attribute;
import dev.settle.graph.Block;
import dev.settle.graph.Func;
import dev.settle.graph.InputException;
import dev.settle.graph.Op;
import dev.settle.graph.mlir.MlirPrinter;
import dev.settle.graph.mlir.MlirReader;
import dev.settle.passes.builtin.Optimised;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TflitePassesTest {
  private static final String RAISE =
      "tfl-target-annotation{device-specs=gpu},tfl-raise-target-subgraphs";
  private static final String QUANTIZED =
      """
      !Q = tensor<4x!quant.uniform<i8:f32, 0.5:-3>>
      !U = tensor<4x!quant.uniform<u8:f32, 0.5>>
      !F = tensor<4xf32>
      """;

  @TempDir Path folder;

  private static List<String> functions(Optimised result) {
    assertEquals(List.of(), result.messages());
    return result.graph().functions().stream().map(Func::name).toList();
  }

  private static List<String> body(Optimised result, String function) {
    Block entry = result.graph().function(function).orElseThrow().entry();
    return entry.ops().stream().map(Op::name).toList();
  }

  private static double cost(Op op) {
    return op.attributes().get(Tac.COST, Attribute.Real.class).orElseThrow().value();
  }

  private static Optimised example(String pipeline) throws IOException {
    return Optimised.by(pipeline, Files.readString(Path.of("../examples/tflite/classifier.mlir")));
  }

  @Test
  void annotatesByOperandTypes() {
    String text =
        """
        func.func @main(%q: !Q, %u: !U, %f: !F) {
          %0 = tfl.add %f, %f : !F
          %1 = tfl.add %q, %q : !Q
          %2 = tfl.add %u, %u : !U
          %3 = tfl.add(%f, %q) <{fused_activation_function = "NONE"}> : (!F, !Q) -> !F
          %4 = tfl.add(%u, %q) : (!U, !Q) -> !F
          %5 = tfl.add %f, %f {tac.skip_target_annotation} : !F
          return
        }
        """;
    Optimised result = Optimised.by("tfl-target-annotation{device-specs=GPU}", QUANTIZED + text);
    assertEquals(
        List.of(
            "GPU FLOAT",
            "CPU QUANTIZED_INT8",
            "CPU QUANTIZED_UINT8",
            "CPU HYBRID",
            "CPU UNKNOWN",
            "-"),
        result.ops("tfl.add").stream()
            .map(op -> Target.of(op).map(t -> t.device() + " " + t.type()).orElse("-"))
            .toList());
  }

  @Test
  void groupsUnconnectedOpsButNotAroundAnotherTarget() {
    String text =
        """
        func.func @main(%x: !T) -> !T {
          %0 = tfl.add %x, %x : !T
          %1 = "tfl.floor"(%0) : (!T) -> !T
          %2 = tfl.mul %x, %x : !T
          %3 = tfl.sub %1, %2 : !T
          return %3 : !T
        }
        """;
    Optimised result = Optimised.by(RAISE, text);
    assertEquals(
        List.of("main", "func_0_GPU_FLOAT", "func_1_CPU_FLOAT", "func_2_GPU_FLOAT"),
        functions(result));
    assertEquals(List.of("tfl.add", "tfl.mul", "func.return"), body(result, "func_0_GPU_FLOAT"));
  }

  @Test
  void raisesInsideALoopAndReadsWhatItPrints() {
    String text =
        """
        func.func @main(%x: !T) -> !T {
          %y, %done = tfl.control_node controls "tfl.floor"(%x) : (!T) -> !T
          %z, %after = tfl.control_node(%done) controls "tfl.floor"(%y) : (!T) -> !T
          %0 = "tfl.while"(%z) ({
          ^bb0(%a: !T):
            %more = tfl.less(%a, %x) : (!T, !T) -> !B
            "tfl.yield"(%more) : (!B) -> ()
          }, {
          ^bb0(%a: !T):
            %next = tfl.add %a, %x {fused_activation_function = "NONE"} : !T
            "tfl.yield"(%next) : (!T) -> ()
          }) : (!T) -> !T
          return %0 : !T
        }
        """;
    assertEquals(
        List.of("main", "func_0_CPU_FLOAT", "func_1_GPU_FLOAT"),
        functions(Optimised.by(RAISE, text)));
    // Two transfers in the loop cost more than the GPU saves on one addition.
    Optimised picked = Optimised.by("tfl-target-aware-conversion{device-specs=GPU}", text);
    assertEquals(List.of("main", "func_0_CPU_FLOAT", "func_1_CPU_FLOAT"), functions(picked));
    String printed = MlirPrinter.print(picked.graph());
    assertEquals(printed, MlirPrinter.print(MlirReader.read(printed)));
  }

  @Test
  void aLoopBodyPaysForItsArgumentsAndAModelOnlyOnRequest() {
    String text =
        """
        func.func @main(%x: !T) -> !T {
          %0 = tfl.add %x, %x : !T
          return %0 : !T
        }
        func.func private @body(%x: !T) -> !T {
          %0 = tfl.add %x, %x : !T
          return %0 : !T
        }
        """;
    String pipeline = "tfl-target-aware-conversion{device-specs=GPU ";
    assertEquals(
        List.of("main", "body", "func_0_GPU_FLOAT", "func_1_CPU_FLOAT"),
        functions(Optimised.by(pipeline + "}", text)));
    assertEquals(
        List.of("main", "body", "func_0_CPU_FLOAT", "func_1_CPU_FLOAT"),
        functions(Optimised.by(pipeline + "model-io-on-cpu}", text)));
  }

  @Test
  void aFloatVersionConvertsOnlyAtItsEdges() throws IOException {
    Optimised result =
        example(
            RAISE
                + ",tfl-fold-constants-to-subgraph,tfl-get-alternative-subgraph{device-specs=GPU}");
    assertEquals(
        "dequantize dequantize pseudo_qconst dequantize pseudo_const conv_2d mean quantize return",
        String.join(" ", body(result, "func_0_GPU_FLOAT")).replaceAll("\\w+\\.", ""));
    assertEquals(
        "main func_0_CPU_QUANTIZED_INT8 func_1_GPU_FLOAT func_2_CPU_FLOAT func_0_GPU_FLOAT"
            + " func_0_CPU_FLOAT func_1_CPU_FLOAT",
        String.join(" ", functions(result)));
  }

  @Test
  void foldsOnlyWhatEveryCallPasses() {
    String text =
        """
        func.func @main() {
          %a = arith.constant dense<1> : !I
          %b = arith.constant dense<2> : !I
          %0 = call @f(%a, %a) : (!I, !I) -> !I
          %1 = call @f(%a, %b) : (!I, !I) -> !I
          return
        }
        func.func private @f(%a: !I, %b: !I) -> !I attributes {tac.interface_name = "f"} {
          %0 = tfl.add %a, %b : !I
          return %0 : !I
        }
        """;
    Op add = Optimised.by("tfl-fold-constants-to-subgraph", text).ops("tfl.add").get(0);
    assertEquals("arith.constant", add.operand(0).owner().name());
    assertEquals("func.func", add.operand(1).owner().name());
  }

  @Test
  void costsFollowSizes() throws IOException {
    String file = "hardware=../examples/tflite/phone.json";
    Optimised result =
        example(
            ("tfl-target-annotation{device-specs=NPU %1$s},tfl-raise-target-subgraphs,"
                    + "tfl-compute-cost{%1$s},tfl-get-op-cost{%1$s}")
                .formatted(file));
    double convolution = 200 + 0.02 * 32 * 32 * 8 * 5 * 5 * 3;
    double mean = 20 + 0.05 * (32 * 32 * 8 + 2);
    assertEquals(convolution, cost(result.ops("tfl.conv_2d").get(0)), 0.01);
    Func raised = result.graph().function("func_0_NPU_QUANTIZED_INT8").orElseThrow();
    assertEquals(convolution + mean, cost(raised.op()), 0.01);
  }

  @Test
  void symbolDceKeepsWhatPublicFunctionsReach() {
    String text =
        """
        func.func @main() { call @a() : () -> ()  return }
        func.func private @a() { call @b() : () -> ()  return }
        func.func private @b()
        func.func private @c() { call @c() : () -> ()  return }
        """;
    assertEquals(List.of("main", "a", "b"), functions(Optimised.by("symbol-dce", text)));
  }

  @Test
  void aBadHardwareFileNamesThePlaceAndTheCause() throws IOException {
    String good = Files.readString(Path.of("../examples/tflite/phone.json"));
    assertRefused(good.replace("\"version\": 1", "\"version\": 2"), "reads version 1");
    assertRefused(good.replace("maxRank", "rank"), "devices.NPU.ops[1]: unknown key \"rank\"");
    assertRefused(good.replace("tfl.conv_2d", "conv2d"), "did you mean 'tfl.conv_2d'?");
    assertRefused(good.replace("0.02", "-1"), "cost.perMultiplyAdd: is negative");
    assertRefused(good.replace("QUANTIZED_INT8", "INT8"), "unknown inference type 'INT8'");
    assertRefused(good.replace("0.02", "null"), "\"perMultiplyAdd\" is null");
    assertRefused(good.replace("qi8", "int8"), "unknown element type 'int8'");
    assertRefused(good.replace("\"GPU\"", "\"TPU\""), "transferFrom.TPU: unknown device");
    assertRefused(good.replace("\"NPU\"", "\"DSP\""), "unknown device 'NPU'");
    assertRefused(good.substring(0, 40), "malformed JSON");
  }

  private void assertRefused(String json, String expected) throws IOException {
    Path file = Files.writeString(folder.resolve("hardware.json"), json);
    String pipeline = "tfl-target-annotation{device-specs=NPU hardware='" + file + "'}";
    String message = assertThrows(InputException.class, () -> example(pipeline)).getMessage();
    assertTrue(message.contains(expected), message);
  }
}
