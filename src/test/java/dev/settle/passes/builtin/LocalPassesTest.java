package dev.settle.passes.builtin;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.settle.graph.Op;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the stored cases leave out, for the passes that look only at an op and its neighbours. */
class LocalPassesTest {
  private static final String TRANSFERS = "tfrt-insert-gpu-transfers";
  private static final String XLA_LAUNCH =
      """
      func.func @main(%%x: !T, %%v: !R) -> (!T, !T) {
        %%used, %%unused = "tf.XlaLaunch"(%%x, %%v) {device = "%s"} : (!T, !R) -> (!T, !T)
        return %%used, %%used : !T, !T
      }
      """;

  /** Returns each op of the one function, with the kinds of op that define its operands. */
  private static List<String> wiring(Optimised result) {
    assertEquals(List.of(), result.messages());
    return result.graph().functions().get(0).entry().ops().stream()
        .map(op -> op.name() + op.operands().stream().map(in -> in.owner().name()).toList())
        .toList();
  }

  @ParameterizedTest
  @CsvSource({"/job:w/replica:0/task:0/device:GPU:1, 1", "/gpu:0, 1", "GPU:0, 1", "/gpu:0, 2"})
  void aLaunchOnAGpuGetsOneTransferForEachOperandAndUsedResult(String device, int runs) {
    String pipeline = TRANSFERS + ("," + TRANSFERS).repeat(runs - 1);

    assertEquals(
        List.of(
            "gpurt.transfer_to_device[func.func]",
            "gpurt.maybe_transfer_variable[func.func]",
            "tf.XlaLaunch[gpurt.transfer_to_device, gpurt.maybe_transfer_variable]",
            "gpurt.transfer_from_device[tf.XlaLaunch]",
            "func.return[gpurt.transfer_from_device, gpurt.transfer_from_device]"),
        wiring(Optimised.by(pipeline, XLA_LAUNCH.formatted(device))));
  }

  @ParameterizedTest
  @CsvSource({"''", "/device:CPU:0", "/job:GPU/device:TPU:0"})
  void aLaunchElsewhereGetsNoTransfer(String device) {
    assertEquals(
        List.of("tf.XlaLaunch[func.func, func.func]", "func.return[tf.XlaLaunch, tf.XlaLaunch]"),
        wiring(Optimised.by(TRANSFERS, XLA_LAUNCH.formatted(device))));
  }

  @ParameterizedTest
  @CsvSource({"launch, 0", "cluster, 0", "parallel_execute, 1"})
  void aCopyThatLoosensATypeStaysOnlyWhereTensorFlowComparesTypes(String holder, int copies) {
    String text =
        """
        func.func @main(%%x: !T) {
          %%loose = "tf.Identity"(%%x) : (!T) -> tensor<*xf32>
          %%r = "tf_device.%s"() ({
            tf_device.return %%loose : tensor<*xf32>
          }) {device = "/gpu:0"} : () -> tensor<*xf32>
          return
        }
        """;
    Optimised result = Optimised.by("tf-tensor-device-copy", text.formatted(holder));

    assertEquals(List.of(), result.messages());
    assertEquals(copies, result.ops("tf.Identity").size());
  }

  @Test
  void sccpFoldsTensorsOutsideAGraphAndKeepsTheDevicesInside() {
    Optimised result =
        Optimised.by(
            "sccp",
            """
            func.func @main() -> (!I, !I) {
              %two = "tf.Const"() {value = dense<2> : !I} : () -> !I
              %four = "tf.Mul"(%two, %two) : (!I, !I) -> !I
              %g = tf_executor.graph {
                %c, %done = tf_executor.island wraps "tf.Const"()
                    {value = dense<3> : !I, device = "/gpu:0"} : () -> !I
                %logged = tf_executor.island wraps "tf.InHouseLog"(%c) : (!I) -> ()
                tf_executor.fetch %c, %logged : !I, !tf_executor.control
              }
              return %four, %two : !I, !I
            }
            """);
    Op four = result.ops("func.return").get(0).operand(0).owner();

    assertEquals(List.of(), result.ops("tf.Mul"));
    assertEquals("{value = dense<4> : tensor<i32>}", four.attributes().toString());
    assertEquals(
        List.of("/gpu:0"),
        result.devices("tf.Const").stream().filter(d -> !d.equals("-")).toList());
  }
}
