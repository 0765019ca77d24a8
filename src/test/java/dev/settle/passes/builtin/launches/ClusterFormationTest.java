package dev.settle.passes.builtin.launches;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Value;
import dev.settle.graph.dialect.tensorflow.TfDeviceDialect;
import dev.settle.passes.builtin.Optimised;
import dev.settle.passes.builtin.support.TfOps;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClusterFormationTest {
  private static final String PASS = "tf-device-cluster-formation";

  @Property(tries = 400, seed = "6")
  void everyOpSeesTheSameValuesOnTheSameDevice(@ForAll long seed) {
    String program = randomProgram(new Random(seed));
    Optimised clustered = Optimised.by(PASS, program);
    assertEquals(List.of(), clustered.messages());
    assertEquals(trace(Optimised.by("", program).graph()), trace(clustered.graph()), program);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          %y = "tf.Neg"(%x) : (!T) -> !T                                  | 1
          "tf.InHouseLog"(%x) : (!T) -> ()                                | 2
          %y = "tf.VarHandleOp"() {shared_name = "w"} : () -> !R          | 1
          "tf.PrintV2"(%x) : (!T) -> ()                                   | 2
          """)
  void aCallHasTheEffectsOfItsCallee(String body, int launches) {
    Optimised result =
        Optimised.by(
            PASS,
            """
            func.func @main(%w: !R, %x: !T) {
              %a = "tf.ReadVariableOp"(%w) {device = "A"} : (!R) -> !T
              func.call @f(%x) : (!T) -> ()
              %b = "tf.ReadVariableOp"(%w) {device = "A"} : (!R) -> !T
              return
            }
            func.func private @f(%x: !T) {
            """
                + body
                + "\nreturn }");
    assertEquals(launches, result.ops(TfDeviceDialect.LAUNCH).size());
  }

  @Test
  void aSecondRunLeavesTheLaunchesAlone() {
    String program = randomProgram(new Random(1));
    assertEquals(
        Optimised.by(PASS, program).devices(TfDeviceDialect.LAUNCH),
        Optimised.by(PASS + "," + PASS, program).devices(TfDeviceDialect.LAUNCH));
  }

  private static String randomProgram(Random random) {
    StringBuilder text = new StringBuilder("func.func @main(%w0: !R, %w1: !R, %v0: !T) {\n");
    int devices = 1 + random.nextInt(4);
    int values = 1;
    for (int step = 0; step < 30; step++) {
      int device = random.nextInt(devices + 1);
      String marks =
          "{step = " + step + ", device = \"" + (device == 0 ? "" : "D" + device) + "\"}";
      String handle = "%w" + random.nextInt(2);
      String a = "%v" + random.nextInt(values);
      String b = "%v" + random.nextInt(values);
      int kind = random.nextInt(8);
      text.append(kind == 0 ? "" : "%v" + values++ + " = ");
      text.append(
          switch (kind) {
            case 0 ->
                "\"tf.AssignVariableOp\"("
                    + handle
                    + ", "
                    + a
                    + ") "
                    + marks
                    + " : (!R, !T) -> ()\n";
            case 1 -> "\"tf.ReadVariableOp\"(" + handle + ") " + marks + " : (!R) -> !T\n";
            case 2, 3 -> "\"tf.AddV2\"(" + a + ", " + b + ") " + marks + " : (!T, !T) -> !T\n";
            default -> "\"tf.Neg\"(" + a + ") " + marks + " : (!T) -> !T\n";
          });
    }
    return text + "return }";
  }

  /**
   * Runs a program in text order: for each step, its device and the steps that it gets data from.
   */
  private static Map<Long, String> trace(OpGraph graph) {
    Map<Value, String> contents = new HashMap<>();
    Map<Long, String> trace = new TreeMap<>();
    for (Op op : graph.module().postOrder()) {
      if (op.is(TfDeviceDialect.LAUNCH)) {
        Op exit = TfOps.terminator(op);
        op.results()
            .forEach(r -> contents.put(r, contents.getOrDefault(exit.operand(r.index()), "")));
      } else if (op.attributes().has("step")) {
        long step = op.attributes().integer("step").orElseThrow();
        List<String> seen =
            op.operands().stream().map(v -> contents.getOrDefault(v, "start")).toList();
        trace.put(step, graph.deviceNames().format(op.devices()) + seen);
        contents.put(op.is(TfOps.ASSIGN) ? op.operand(0) : op.result(0), "step " + step);
      }
    }
    return trace;
  }
}
