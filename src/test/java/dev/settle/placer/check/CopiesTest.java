package dev.settle.placer.check;

import static dev.settle.placer.check.Checks.check;
import static dev.settle.placer.check.Checks.copies;
import static dev.settle.tensorflow.Models.call;
import static dev.settle.tensorflow.Models.floats;
import static dev.settle.tensorflow.Models.function;
import static dev.settle.tensorflow.Models.input;
import static dev.settle.tensorflow.Models.node;
import static dev.settle.tensorflow.Models.variable;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import org.junit.jupiter.api.Test;

class CopiesTest {
  @Test
  void listsTheLargestFirstAndNeverGuessesASize() {
    Check check =
        check(
            "ps:1:cpu=1;worker:1:cpu=1,gpu=1",
            input("batch", "/job:worker/cpu:0", shapes(-1)),
            node(
                "small",
                "Const",
                "/job:worker/cpu:0",
                "dtype=DT_FLOAT",
                "value=tensor { dtype: DT_FLOAT tensor_shape { dim { size: 3 } } }"),
            input("large", "/job:ps", shapes(1000)),
            floats("sum", "AddN", "batch", "small", "large", "N=i: 3", "/job:worker/gpu:0"));

    assertEquals(
        List.of("task-copy large:0 4000", "device-copy small:0 12", "device-copy batch:0 ?"),
        copies(check));
    assertTrue(check.copies().get(2).note().message().contains("size unknown"));
  }

  @Test
  void theUsersOnOneDeviceShareACopy() {
    Check check =
        check(
            "cpu=1,gpu=2",
            input("x", "/cpu:0", shapes(2)),
            floats("a", "Neg", "x", "/gpu:0"),
            floats("b", "Mul", "x", "x", "/gpu:0"),
            floats("c", "Neg", "x", "/gpu:1"));

    assertEquals(
        List.of(List.of("x", "a", "b"), List.of("x", "c")),
        check.copies().stream().map(copy -> copy.note().nodes()).toList());
  }

  @Test
  void handlesAndControlEdgesMoveNoData() {
    Check check =
        check(
            "cpu=2",
            variable("v", "/cpu:1"),
            node("pass", "IdentityN", "v", "T=list { type: DT_RESOURCE }", "/cpu:0"),
            node("after", "NoOp", "^v", "/cpu:0"));

    assertEquals(List.of(), copies(check));
  }

  @Test
  void findsCopiesInsideAFunctionAndAtItsBoundary() {
    Check check =
        check(
            "cpu=2",
            input("x", "/cpu:0", "shape=shape { dim { size: 5 } }"),
            call("call", "f", "DT_FLOAT", "x", "/cpu:0"),
            function("f", "a DT_FLOAT", "far:y:0", floats("far", "Neg", "a", "/cpu:1")));

    assertEquals(List.of("device-copy call/a 20", "device-copy call/far:0 20"), copies(check));
  }

  @Test
  void aStringArgumentOfACallOnAGpuIsOnTheCpuAlready() {
    Check check =
        check(
            "cpu=1,gpu=1",
            node("text", "Placeholder", "dtype=DT_STRING", "/gpu:0"),
            call("call", "f", "DT_STRING", "text", "/gpu:0"),
            function("f", "a DT_STRING", "parse:output:0", node("parse", "StringToNumber", "a")));

    assertEquals(List.of("device-copy call/parse:0 ?"), copies(check));
  }

  @Test
  void onlyInt32OnAGpuGoesThroughHostMemory() {
    assertEquals(List.of("host-memory-copy cast:0 32"), copies(square("cpu=1,gpu=1", "DT_INT32")));
    assertEquals(List.of(), copies(square("cpu=1,gpu=1", "DT_INT64")));
    assertEquals(List.of(), copies(square("cpu=1", "DT_INT32")));
  }

  private static Check square(String devices, String type) {
    return check(
        devices,
        input("x"),
        node("cast", "Cast", "x", "SrcT=DT_FLOAT", "DstT=" + type, shapes(8)),
        node("square", "Square", "cast", "T=" + type));
  }

  private static String shapes(int size) {
    return "_output_shapes=list { shape { dim { size: " + size + " } } }";
  }
}
