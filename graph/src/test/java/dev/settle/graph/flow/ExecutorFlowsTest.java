package dev.settle.graph.flow;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.settle.graph.OpGraph;
import dev.settle.graph.mlir.MlirReader;
import java.util.List;
import org.junit.jupiter.api.Test;

class ExecutorFlowsTest {
  private static final OpGraph GRAPH =
      MlirReader.read(
          """
          !T = tensor<f32>
          func.func @main(%a: !T, %p: tensor<i1>, %i: tensor<i32>) -> !T {
            %graph = tf_executor.graph {
              %start = tf_executor.ControlTrigger {}
              %island, %done = tf_executor.island(%start) { tf_executor.yield %a : !T }
              %unawaited, %c0 = tf_executor.island { tf_executor.yield %a : !T }
              %enter, %c1 = tf_executor.Enter %a, %done frame "loop" : !T
              %next, %token, %c2 = tf_executor.NextIteration.Source : !T
              %merge, %which, %c3 = tf_executor.Merge %enter, %next, %start : !T
              %go, %c4 = tf_executor.LoopCond %p : tensor<i1>
              %no, %yes, %c5 = tf_executor.Switch %merge, %go : !T
              tf_executor.NextIteration.Sink[%token] %yes, %start : !T
              %exit, %c6 = tf_executor.Exit %no : !T
              %first, %second, %last, %c7 = tf_executor._SwitchN %a, %i of 3 : !T
              %bare:2 = "tf.RefSwitch"(%a, %p) : (!T, tensor<i1>) -> (!T, !T)
              tf_executor.fetch %exit, %done : !T, !tf_executor.control
            }
            return %graph : !T
          }
          """);

  @Test
  void aGraphGivesTheDataThatItFetches() {
    assertFlow("%graph", "enter region 0:", "leave: %exit>%graph", "runs on arrival");
  }

  @Test
  void anIslandsControlStandsForAllThatItYieldsAndAwaits() {
    assertFlow("%unawaited", "enter region 0:", "leave: %a>%unawaited");
    assertFlow("%island", "enter region 0:", "leave: %a>%island", "leave: %a>%done %start>%done");
  }

  @Test
  void aSwitchGivesItsDataToTheChosenOutput() {
    assertFlow("%bare#0", "leave if %p in [0]: %a>%bare#0", "leave if %p not in [0]: %a>%bare#1");
    assertFlow(
        "%first",
        "leave if %i in [0]: %a>%first",
        "leave if %i in [1]: %a>%second",
        "leave if %i not in [0, 1]: %a>%last");
  }

  @Test
  void aLoopsSwitchTestsWhatItsLoopCondMarks() {
    assertFlow("%no", "leave if %p in [0]: %merge>%no", "leave if %p not in [0]: %merge>%yes");
  }

  @Test
  void mergesAndTriggersNeedNotWaitForEveryInput() {
    assertFlow(
        "%merge",
        "leave: %enter>%merge %next>%merge",
        "needs any of [%enter, %next]",
        "reads [%enter, %next]");
    assertFlow("%start", "needs any of []");
  }

  @Test
  void loopOpsPassTheirDataOn() {
    assertFlow("%enter", "leave: %a>%enter");
    assertFlow("%go", "leave: %p>%go");
    assertFlow("%exit", "leave: %no>%exit");
    assertFlow("%next", "leave: %yes>%next");
  }

  private static void assertFlow(String result, String... lines) {
    List<String> actual =
        GRAPH.values().stream()
            .filter(value -> value.toString().equals(result))
            .flatMap(value -> Described.flowOf(value.owner()).stream())
            .toList();
    assertEquals(List.of(lines), actual);
  }
}
