package dev.settle.graph.flow;

import static dev.settle.graph.flow.Described.assertFlow;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.settle.graph.OpGraph;
import dev.settle.graph.mlir.MlirReader;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@link Described#assertFlow} says what the texts may use. */
class TensorFlowFlowsTest {
  @ParameterizedTest
  @CsvSource({
    "tf.PartitionedCall, f",
    "tf.StatefulPartitionedCall, f",
    "tf.LegacyCall, f",
    "tf_device.cluster_func, func",
    "tf_device.launch_func, func"
  })
  void callsEnterTheirCalleeAndComeBack(String op, String attribute) {
    assertFlow(
        "%r = \"" + op + "\"(%a) {" + attribute + " = @f} : (i32) -> i32",
        "enter @f: %a>%fx",
        "leave: %fy>%r");
  }

  @Test
  void otherOpsThatNameAFunctionDoNotCallIt() {
    assertFlow("%r = \"tf.MapDataset\"(%a) {f = @f} : (i32) -> i32");
  }

  @ParameterizedTest
  @ValueSource(strings = {"\"tf.If\"", "\"tf.StatelessIf\""})
  void anIfPassesAllButItsCondition(String op) {
    assertFlow(
        "%r = " + op + "(%p, %a) {then_branch = @f, else_branch = @g} : (i1, i32) -> i32",
        "enter @f if %p not in [0]: %a>%fx",
        "leave if %p not in [0]: %fy>%r",
        "enter @g if %p in [0]: %a>%gx",
        "leave if %p in [0]: %gy>%r");
  }

  @ParameterizedTest
  @ValueSource(strings = {"\"tf.Case\"", "\"tf.StatelessCase\""})
  void aCaseTakesItsLastBranchForAnyOtherIndex(String op) {
    assertFlow(
        "%r = " + op + "(%b, %a) {branches = [@f, @g]} : (i32, i32) -> i32",
        "enter @f if %b in [0]: %a>%fx",
        "leave if %b in [0]: %fy>%r",
        "enter @g if %b not in [0]: %a>%gx",
        "leave if %b not in [0]: %gy>%r");
  }

  @ParameterizedTest
  @ValueSource(strings = {"\"tf.While\"", "\"tf.StatelessWhile\""})
  void aWhileGivesItsStateToBothFunctionsAndToItsResults(String op) {
    assertFlow(
        "%r = " + op + "(%a) {cond = @f, body = @g} : (i32) -> i32",
        "enter @f: %a>%fx",
        "enter @g: %a>%gx",
        "leave: %a>%r",
        "enter @f: %gy>%fx",
        "enter @g: %gy>%gx",
        "leave: %gy>%r",
        "enter @g if %fy not in [0]:",
        "leave if %fy in [0]:",
        "reads [%fy]");
  }

  @Test
  void regionBranchesGiveWhatTheyYield() {
    String regions =
        """
        ({ "tf.Yield"(%a) : (i32) -> () }, { "tf.Yield"(%b) : (i32) -> () }) : (i1) -> i32
        """;
    assertFlow(
        "%r = \"tf.IfRegion\"(%p)" + regions,
        "enter region 0 if %p not in [0]:",
        "leave: %a>%r",
        "enter region 1 if %p in [0]:",
        "leave: %b>%r");
    assertFlow(
        "%r = \"tf.CaseRegion\"(%p)" + regions,
        "enter region 0 if %p in [0]:",
        "leave: %a>%r",
        "enter region 1 if %p not in [0]:",
        "leave: %b>%r");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"(%p) : (i1) | %x", "(%p, %b) : (i1, i32) | %b"})
  void aConditionHandsOnWhatItYieldsOrElseItsArguments(String yielded, String handedOn) {
    assertFlow(
        """
        %r = "tf.WhileRegion"(%a) ({
        ^test(%x: i32): "tf.Yield"YIELDED -> ()
        }, {
        ^body(%y: i32): "tf.Yield"(%y) : (i32) -> ()
        }) : (i32) -> i32
        """
            .replace("YIELDED", yielded),
        "enter region 0: %a>%x",
        "enter region 1 if %p not in [0]: " + handedOn + ">%y",
        "leave if %p in [0]: " + handedOn + ">%r",
        "enter region 0: %y>%x");
  }

  @ParameterizedTest
  @ValueSource(strings = {"\"tf_device.launch\"", "\"tf_device.cluster\""})
  void deviceRegionsGiveWhatTheyReturn(String op) {
    assertFlow(
        "%r = " + op + "() ({ tf_device.return %a : i32 }) {device = \"/gpu:0\"} : () -> i32",
        "enter region 0:",
        "leave: %a>%r");
  }

  @Test
  void parallelRegionsGiveTheirResultsOneAfterAnother() {
    assertFlow(
        """
        %r:3 = "tf_device.parallel_execute"() ({ tf_device.return %a, %b : i32, i32 },
            { tf_device.return }, { tf_device.return %p : i1 }) : () -> (i32, i32, i1)
        """,
        "enter region 0:",
        "leave: %a>%r#0 %b>%r#1",
        "enter region 1:",
        "leave:",
        "enter region 2:",
        "leave: %p>%r#2",
        "enter region 1:",
        "enter region 2:",
        "enter region 0:");
  }

  @Test
  void replicasShareAnArgumentAndEachHasItsOwnResults() {
    assertFlow(
        """
        %r:4 = tf_device.replicate([%a, %b] as %x: i32, %p as %y: i1) {n = 2 : i32} {
          tf_device.return %x, %y : i32, i1
        }
        """,
        "enter region 0: %a>%x %b>%x %p>%y",
        "enter region 0:",
        "leave: %x>%r#0 %x>%r#1 %y>%r#2 %y>%r#3");
  }

  @Test
  void aForMayRunNoTripAndDerivesItsCounterFromAllThreeBounds() {
    OpGraph graph =
        MlirReader.read(
            """
        func.func private @body(%i: i32, %x: f32) -> f32 {
          %y = arith.addf %x, %x : f32
          return %y : f32
        }
        func.func @main(%start: i32, %limit: i32, %delta: i32, %a: f32) {
          %r = "tf.For"(%start, %limit, %delta, %a) {body = @body} : (i32, i32, i32, f32) -> f32
          return
        }
        """);
    assertEquals(
        List.of(
            "enter @body: %a>%x %start>%i %limit>%i %delta>%i",
            "enter @body: %y>%x", "leave: %y>%r", "leave: %a>%r", "reads [%start, %limit, %delta]"),
        Described.flowOf(graph.function("main").orElseThrow().entry().first().orElseThrow()));
  }
}
