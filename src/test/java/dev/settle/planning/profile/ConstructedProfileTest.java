package dev.settle.planning.profile;

import static dev.settle.planning.profile.Profiled.CPU;
import static dev.settle.planning.profile.Profiled.GPU;
import static dev.settle.tensorflow.Models.call;
import static dev.settle.tensorflow.Models.floats;
import static dev.settle.tensorflow.Models.function;
import static dev.settle.tensorflow.Models.input;
import static dev.settle.tensorflow.Models.node;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.graph.InputException;
import dev.settle.planning.formats.CostSource.Origin;
import dev.settle.tensorflow.Model;
import dev.settle.tensorflow.Models;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Profiles written here, in TensorFlow's layout. None of them comes from a real GPU. */
class ConstructedProfileTest {
  private static final double ROUNDING = 1e-9;
  private static final String MATRIX = "shape { dim { size: 500 } dim { size: 500 } }";
  private static final String X = input("x", "shape=" + MATRIX);
  private static final String PRODUCT =
      floats("product", "MatMul", "x", "x", "_output_shapes=list { " + MATRIX + " }");
  private static final String PROCESS = " ExecutorState::Process id=";
  private static final String START =
      " ExecutorState::ProcessAsync::Start kernel_type=StatefulPartitionedCall ";
  private static final String DONE = " ExecutorState::ProcessAsync::Done ";

  @TempDir Path folder;

  @Test
  void aGpusKernelsCountOnceInTheStepThatLaunchedThem() throws IOException {
    Path trace =
        new Traces()
            .thread(
                "0 50" + PROCESS + "1",
                "10 5 cuLaunchKernel correlation_id=1",
                "20 5 cuLaunchKernel correlation_id=2",
                "30 5 cuLaunchKernel correlation_id=3",
                "100 50" + PROCESS + "2",
                "110 5 cuLaunchKernel correlation_id=4",
                "120 5 cuLaunchKernel correlation_id=5",
                "130 5 cuLaunchKernel correlation_id=6")
            .line(
                "/device:GPU:0",
                "Stream #13(Compute)",
                "200 900 sgemm correlation_id=1 tf_op=product:MatMul",
                "1100 105 reduce correlation_id=2 tf_op=product:MatMul",
                "1300 40 tanh correlation_id=3 tf_op=y:Tanh",
                "1400 2000 sgemm correlation_id=4 tf_op=product:MatMul",
                "3400 100 reduce correlation_id=5 tf_op=product:MatMul",
                "3500 40 tanh correlation_id=6 tf_op=y:Tanh")
            .line("/device:GPU:0", "Stream #14(MemcpyH2D)", "150 30 MemcpyH2D")
            .line("/device:GPU:0", "TensorFlow Ops", "200 1005 product:MatMul tf_op=product:MatMul")
            .write(folder);
    Profiled step = Profiled.of(Models.of(X, PRODUCT, floats("y", "Tanh", "product")), trace);
    assertEquals(1.005, step.time(GPU, "product"), ROUNDING);
    assertEquals(20.001, step.time(CPU, "product"), ROUNDING);
    assertEquals(1.045, step.matched().milliseconds(), ROUNDING);
  }

  @Test
  void callsSideBySideAreKeptApartByTheirExecutions() throws IOException {
    Path trace =
        new Traces()
            .thread(
                "0 20" + PROCESS + "1",
                "1 5" + START + "name=a _p=1",
                "2 1 FunctionRun id=2",
                "10 5" + START + "name=b _p=2",
                "11 1 FunctionRun id=3",
                "30 310" + PROCESS + "3",
                "31 300 inner:MatMul",
                "350 1" + DONE + "_c=2")
            .thread("40 710" + PROCESS + "2", "41 700 inner:MatMul", "760 1" + DONE + "_c=1")
            .write(folder);
    Profiled step = Profiled.of(twoCalls(), trace);
    assertEquals(0.7, step.time(CPU, "a/inner"), ROUNDING);
    assertEquals(0.3, step.time(CPU, "b/inner"), ROUNDING);
    assertEquals(1, step.matched().milliseconds(), ROUNDING);
  }

  @Test
  void callsSideBySideInASessionTakeTurns() throws IOException {
    Path profile =
        session(
            "a StatefulPartitionedCall 0 900",
            "b StatefulPartitionedCall 5 900",
            "inner MatMul 10 400",
            "inner MatMul 20 400");
    Profiled step = Profiled.of(twoCalls(), profile);
    assertEquals(0.4, step.time(CPU, "a/inner"), ROUNDING);
    assertEquals(0.4, step.time(CPU, "b/inner"), ROUNDING);
  }

  @Test
  void aKernelThatReplacesAKerasFunctionIsChargedToThatFunction() throws IOException {
    Model model =
        Models.of(
            X,
            call("lstm", "f", "DT_FLOAT", "x"),
            function(
                "f",
                "v DT_FLOAT",
                "inner:product:0",
                floats("inner", "MatMul", "v", "v"),
                Models.attribute("api_implements", "s: 'lstm'")));
    Profiled step =
        Profiled.of(
            model, session("lstm StatefulPartitionedCall 0 900", "CudnnRNN CudnnRNN 10 800"));
    assertEquals(0.8, step.time(CPU, "lstm/inner"), ROUNDING);
  }

  @Test
  void aCompiledCallThatEndsAfterTheTraceGoesByItsInstructions() throws IOException {
    Model model =
        Models.of(
            X,
            call("a", "f", "DT_FLOAT", "x", "_XlaMustCompile=b: true"),
            function("f", "v DT_FLOAT", "inner:product:0", floats("inner", "MatMul", "v", "v")));
    Path trace =
        new Traces()
            .thread("0 5 FunctionRun id=1")
            .thread("10 300 dot hlo_module=f", "310 200 fusion hlo_module=f")
            .write(folder);
    assertEquals(0.5, Profiled.of(model, trace).time(CPU, "a/inner"), ROUNDING);
  }

  @Test
  void otherWorkInATraceIsNoStep() throws IOException {
    Path trace =
        new Traces()
            .thread(
                "0 5 FunctionRun id=1",
                "1000 9000 EagerExecute",
                "1001 8000 RandomUniform:RandomUniform")
            .thread("10 600 product:MatMul")
            .line("/host:CPU", "tf_data_private_threadpool", "20 5000 decode:DecodeJpeg")
            .write(folder);
    Profiled step = Profiled.of(Models.of(X, PRODUCT), trace);
    assertEquals(0.6, step.matched().milliseconds(), ROUNDING);
    assertEquals("", step.notes());
  }

  @ParameterizedTest
  @CsvSource({
    "s/ArithmeticOptimizer/AddOpsRewrite_Leaf_0_my_op, AddN",
    "s/my_op/unary_ops_composition, _UnaryOpsComposition",
    "s/my_op-0-TransposeNHWCToNCHW-LayoutOptimizer, Transpose",
    "s/my_op-0-CastToFp16-AutoMixedPrecision, Cast",
    "ConstantFolding/s/my_op_recip, Reciprocal",
    "StatefulPartitionedCall/StatefulPartitionedCall_1/s/my_op, Tanh"
  })
  void findsAnOpUnderItsNewName(String name, String type) throws IOException {
    Model model = Models.of(X, floats("s/op", "Sin", "x"), floats("s/my_op", "Tanh", "x"));
    assertEquals(
        0.3,
        Profiled.of(model, session(name + " " + type + " 0 300")).time(CPU, "s/my_op"),
        ROUNDING);
  }

  @Test
  void aFusionTakesOnlyTheProductThatItStartsWith() throws IOException {
    Model model =
        Models.of(
            X,
            PRODUCT,
            floats("second", "MatMul", "product", "x"),
            floats("sum", "AddV2", "second", "x"),
            floats("y", "Relu", "sum"));
    Profiled step = Profiled.of(model, session("y _FusedMatMul 0 3000"));
    assertEquals(3, step.time(CPU, "second", "sum", "y"), ROUNDING);
    assertFalse(step.areTogether("product", "y"));
    assertEquals(0.501, step.time(CPU, "product"), ROUNDING);
    assertEquals("Ops that the profile lacks are costed by their shapes: 1.", step.notes());
  }

  @Test
  void whatFollowsTheOtherSideOfASwitchCostsNothing() throws IOException {
    Model model =
        Models.of(
            X,
            node("p", "Placeholder", "dtype=DT_BOOL", "shape=shape {}"),
            floats("switch", "Switch", "x", "p"),
            floats("no", "MatMul", "switch:0", "switch:0"),
            floats("yes", "MatMul", "switch:1", "switch:1"),
            floats("y", "Merge", "no", "yes", "N=i: 2"));
    assertEquals(0.7, Profiled.of(model, session("yes MatMul 0 700")).total(CPU), ROUNDING);
  }

  @Test
  void givesTheShareThatMatched() throws IOException {
    Profiled step =
        Profiled.of(
            Models.of(X, PRODUCT),
            session("product MatMul 0 750", "stray Tanh 800 250", "_recv _Recv 0 9000"));
    assertEquals(0.75, step.matched().share(), ROUNDING);
    assertEquals(
        "75% of the profile's 1 ms was matched to ops of the model.",
        step.workload().costs().sentences().get(1));
  }

  @Test
  void aProfileOfLittleOfTheModelIsNotCalledTheSource() throws IOException {
    Model model = Models.of(X, floats("y", "Tanh", "x"), floats("z", "MatMul", "y", "y"));
    assertEquals(
        Origin.SHAPES, Profiled.of(model, session("y Tanh 0 100")).workload().costs().origin());
  }

  @Test
  void aProductOfAnotherSizeIsAnotherModels() throws IOException {
    Path trace =
        new Traces()
            .thread(
                "0 900" + PROCESS + "1",
                "1 800 product:MatMul",
                "2 0 MemoryAllocation region_type=output requested_bytes=20000 shape=[500,10]")
            .write(folder);
    Exception refusal =
        assertThrows(InputException.class, () -> Profiled.of(Models.of(X, PRODUCT), trace));
    assertTrue(refusal.getMessage().contains("another"), refusal.getMessage());
  }

  @Test
  void aProfileThatHidesItsBatchClaimsNone() throws IOException {
    String open = input("x", "shape=shape { dim { size: -1 } }");
    Profiled step = Profiled.of(Models.of(open, floats("y", "Tanh", "x")), session("y Tanh 0 100"));
    assertTrue(step.workload().step().batch().isEmpty());
    assertTrue(step.notes().contains("give --batch"), step.notes());
  }

  private static Model twoCalls() {
    return Models.of(
        X,
        call("a", "f", "DT_FLOAT", "x"),
        call("b", "f", "DT_FLOAT", "x"),
        function("f", "v DT_FLOAT", "inner:product:0", floats("inner", "MatMul", "v", "v")));
  }

  /** Each run reads {@code NAME TYPE START LENGTH}, with times in microseconds. */
  private Path session(String... runs) throws IOException {
    StringBuilder text = new StringBuilder("step_stats { dev_stats { device: '/device:CPU:0'");
    for (String run : runs) {
      String[] words = run.split(" ", -1);
      text.append(
          " node_stats { node_name: '%s' timeline_label: '%s = %s()' all_start_micros: %s all_end_rel_micros: %s }"
              .formatted(words[0], words[0], words[1], words[2], words[3]));
    }
    return Files.writeString(folder.resolve("profile"), text + " } }");
  }
}
