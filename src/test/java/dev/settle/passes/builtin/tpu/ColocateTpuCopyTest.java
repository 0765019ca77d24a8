package dev.settle.passes.builtin.tpu;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Solution;
import dev.settle.dataflow.Solver;
import dev.settle.graph.OpGraph;
import dev.settle.graph.mlir.MlirReader;
import dev.settle.lattice.Cell;
import dev.settle.lattice.ChangeResult;
import dev.settle.lattice.Lattice;
import dev.settle.lattice.device.DeviceId;
import dev.settle.lattice.device.DeviceInfoCache;
import dev.settle.lattice.device.DeviceLattice;
import dev.settle.lattice.device.DeviceSet;
import dev.settle.passes.builtin.Optimised;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ColocateTpuCopyTest {
  private static final String COPY = "tf.TPUCopyWithDynamicShape";

  private static Optimised run(String text) {
    return Optimised.by("tf-colocate-tpu-copy-with-dynamic-shape", text);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          private | ''                                  | TPU
          ''      | ''                                  | -
          private | "tf.InHouse"() {f = @copy} : () -> () | -
          """)
  void oneCallDecidesOnlyForAFunctionWithNoOtherCallers(
      String visibility, String mention, String device) {
    Optimised result =
        run(
            """
            func.func @main(%%x: !T, %%key: !K) {
              %s
              %%a = func.call @copy(%%x) : (!T) -> !T
              "tf.TPUExecute"(%%a, %%key) {device = "TPU"} : (!T, !K) -> ()
              return
            }
            func.func %s @copy(%%x: !T) -> !T {
              %%c = "tf.TPUCopyWithDynamicShape"(%%x) : (!T) -> !T
              return %%c : !T
            }
            """
                .formatted(mention, visibility));
    assertEquals(List.of(device), result.devices(COPY));
  }

  @Test
  void aDeviceGoesBackThroughACountedLoopToItsStateAndNotToItsBounds() {
    Optimised result =
        run(
            """
            func.func @main(%n: !I, %x: !T, %key: !K) {
              %bound = "tf.TPUCopyWithDynamicShape"(%n) : (!I) -> !I
              %r = "tf.For"(%n, %bound, %n, %x) {body = @body} : (!I, !I, !I, !T) -> !T
              "tf.TPUExecute"(%r, %key) {device = "TPU"} : (!T, !K) -> ()
              return
            }
            func.func private @body(%i: !I, %state: !T) -> !T {
              %next = "tf.TPUCopyWithDynamicShape"(%state) : (!T) -> !T
              return %next : !T
            }
            """);
    assertEquals(List.of("-", "TPU"), result.devices(COPY));
  }

  @Test
  void nothingFlowsToAConditionOrThroughADeclaration() {
    Optimised result =
        run(
            """
            func.func private @unseen(!T) -> !T
            func.func @main(%p: !B, %x: !T, %key: !K) {
              %test = "tf.TPUCopyWithDynamicShape"(%p) : (!B) -> !B
              %given = "tf.TPUCopyWithDynamicShape"(%x) : (!T) -> !T
              %back = func.call @unseen(%given) : (!T) -> !T
              %r = "tf.IfRegion"(%test) ({ "tf.Yield"(%back) : (!T) -> () },
                  { "tf.Yield"(%x) : (!T) -> () }) {is_stateless = true} : (!B) -> !T
              "tf.TPUExecute"(%r, %key) {device = "TPU"} : (!T, !K) -> ()
              return
            }
            """);
    assertEquals(List.of("-", "-"), result.devices(COPY));
  }

  @Test
  void aConstantTensorClosesNoBranch() {
    Optimised result =
        run(
            """
            func.func @main(%x: !T, %key: !K) {
              %no = "tf.Const"() {value = dense<false> : !B} : () -> !B
              %c = "tf.TPUCopyWithDynamicShape"(%x) : (!T) -> !T
              "tf.IfRegion"(%no) ({
                "tf.TPUExecute"(%c, %key) {device = "TPU"} : (!T, !K) -> ()
                "tf.Yield"() : () -> ()
              }, { "tf.Yield"() : () -> () }) {is_stateless = true} : (!B) -> ()
              return
            }
            """);
    assertEquals(List.of("TPU"), result.devices(COPY));
  }

  @Test
  void aLongRunOfConflictsIsReportedInFewLines() {
    StringBuilder text = new StringBuilder("func.func @main(%c0: !T, %key: !K) {\n");
    for (int i = 0; i < 300; i++) {
      text.append("%%c%d = \"%s\"(%%c%d) : (!T) -> !T\n".formatted(i + 1, COPY, i));
    }
    for (String device : List.of("A", "B")) {
      text.append(
          "\"tf.TPUExecute\"(%c300, %key) {device = \"" + device + "\"} : (!T, !K) -> ()\n");
    }
    Optimised result = run(text + "return }");
    assertEquals(300, result.outcome().remarks().size());
    List<String> first = result.outcome().remarks().get(0).lines();
    assertEquals(1 + 2 * 13, first.size());
    assertTrue(first.get(7).endsWith("288 more steps"), first.get(7));
    assertEquals(List.of(), result.outcome().remarks().get(299).notes());
  }

  @Test
  void anExecuteOpsDeviceEntersOnlyThroughSetDevice() {
    OpGraph graph =
        MlirReader.read(
            """
            %copy = "tf.TPUCopyWithDynamicShape"() : () -> tensor<f32>
            "tf.TPUExecute"(%copy) {device = "/device:TPU:0"} : (tensor<f32>) -> ()
            """);
    Analysis<DeviceSet> honest = ColocateTpuCopy.analysis(graph, new DeviceInfoCache());
    Analysis<DeviceSet> deaf = honest.over(new DropsDevices());

    Solution solution = new Solver().solve(graph, honest, deaf);

    assertEquals(1, solution.get(honest, graph.values().get(0)).size());
    assertEquals(DeviceSet.EMPTY, solution.get(deaf, graph.values().get(0)));
  }

  /** Sets of devices, in cells whose {@code setDevice} does nothing. */
  private static final class DropsDevices implements Lattice<DeviceSet> {
    @Override
    public DeviceSet bottom() {
      return DeviceSet.EMPTY;
    }

    @Override
    public DeviceSet top() {
      return DeviceSet.ALL;
    }

    @Override
    public DeviceSet join(DeviceSet a, DeviceSet b) {
      return DeviceSet.UNION.join(a, b);
    }

    @Override
    public Cell<DeviceSet> newCell() {
      return new DeviceLattice() {
        @Override
        public ChangeResult setDevice(DeviceId device) {
          return ChangeResult.NO_CHANGE;
        }
      };
    }
  }
}
