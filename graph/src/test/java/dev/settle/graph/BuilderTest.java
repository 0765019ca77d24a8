package dev.settle.graph;

import static dev.settle.graph.Builder.TENSOR;
import static dev.settle.graph.Types.I1;
import static dev.settle.graph.Types.I32;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.settle.graph.dialect.tensorflow.TfExecutorDialect;
import dev.settle.graph.mlir.MlirPrinter;
import dev.settle.graph.verify.Verifier;
import java.util.List;
import org.junit.jupiter.api.Test;

class BuilderTest {
  @Test
  void buildsAFunction() {
    OpGraph graph = new OpGraph();
    Builder main = Builder.function(graph, "main", Builder.TENSOR);
    Value y = main.op("tf.Relu", main.argument(0)).on("/gpu:0").value();
    main.returns(main.op("tf.AddV2", y, y).value());

    assertBuilt(
        graph,
        """
        module {
          func.func @main(%0: tensor<f32>) -> tensor<f32> {
            %1 = "tf.Relu"(%0) {device = "/gpu:0"} : (tensor<f32>) -> tensor<f32>
            %2 = "tf.AddV2"(%1, %1) : (tensor<f32>, tensor<f32>) -> tensor<f32>
            return %2 : tensor<f32>
          }
        }
        """);
  }

  @Test
  void buildsBlocksRegionsAndCalls() {
    OpGraph graph = new OpGraph();
    Builder seven = Builder.privateFunction(graph, "seven");
    seven.returns(seven.constant(7, I32));
    Builder main = Builder.function(graph, "main", I32);
    Builder end = main.newBlock(I32);
    Value chosen =
        main.op("scf.if", main.constant(1, I1))
            .region(yes -> yes.op("scf.yield", yes.call("seven").value(I32)).build())
            .region(no -> no.op("scf.yield", main.argument(0)).build())
            .value(I32);
    main.op("cf.br", chosen).to(end.block()).build();
    end.returns(end.argument(0));

    assertBuilt(
        graph,
        """
        module {
          func.func private @seven() -> i32 {
            %0 = arith.constant 7 : i32
            return %0 : i32
          }
          func.func @main(%1: i32) -> i32 {
            %3 = arith.constant true
            %5 = scf.if %3 -> (i32) {
              %4 = func.call @seven() : () -> i32
              scf.yield %4 : i32
            } else {
              scf.yield %1 : i32
            }
            cf.br ^bb1(%5 : i32)
          ^bb1(%2: i32):
            return %2 : i32
          }
        }
        """);
  }

  @Test
  void namesResultsAfterTheirNode() {
    Builder main = Builder.function(new OpGraph(), "main");
    Op split =
        main.op("tf.Split").named("layer/split").build(TENSOR, TENSOR, TfExecutorDialect.CONTROL);

    assertEquals("[layer/split:0, layer/split:1, ^layer/split]", split.results().toString());
  }

  @Test
  void addsOpsInTheOrderInWhichTheyAreBuilt() {
    Builder main = Builder.function(new OpGraph(), "main");
    Op middle = main.op("a.middle").build();
    main.op("a.last").build();

    Builder before = Builder.before(middle);
    Builder after = Builder.after(middle);
    List<Op> built =
        List.of(
            before.op("a.b1").build(),
            before.op("a.b2").build(),
            middle,
            after.op("a.a1").build(),
            after.op("a.a2").build());

    assertEquals(built, main.block().ops().subList(0, 5));
  }

  @Test
  void refusesAValueOfAnotherGraph() {
    OpGraph graph = new OpGraph();
    Builder main = Builder.function(graph, "main", TENSOR);
    Value foreign = Builder.function(new OpGraph(), "other", TENSOR).argument(0);

    assertThrows(
        IllegalArgumentException.class, main.op("tf.AddV2", main.argument(0), foreign)::value);
    assertEquals(List.of(), main.argument(0).uses());
    assertEquals(2, graph.vertexSet().size());
  }

  private static void assertBuilt(OpGraph graph, String text) {
    Verifier.verify(graph);
    assertEquals(text, MlirPrinter.print(graph));
  }
}
