package dev.settle.graph.dialect.stablehlo.mesh;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.graph.Func;
import dev.settle.graph.InputException;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.mlir.MlirReader;
import dev.settle.graph.sharding.Annotations;
import dev.settle.lattice.sharding.Mesh;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SdyAnnotationsTest {
  private static final String PROGRAM =
      """
      sdy.mesh @mesh = <["u"=1, "x"=4, "y"=2]>
      sdy.mesh @same = <["u"=1, "x"=4, "y"=2], device_ids=[0, 1, 2, 3, 4, 5, 6, 7]>
      func.func @main(%a: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@same, [{"u", "x"}, {?}]>})
          -> (tensor<8x8xf32> {sdy.sharding = #sdy.sharding<mesh<["w"=8]>, [{}, {"w"}p2]>}) {
        %0 = stablehlo.abs %a {sdy.sharding = #sdy.sharding_per_value<[<@mesh, [{"y"}, {}]>]>} : tensor<8x8xf32> loc("f.py":70:1)
        %1 = sdy.sharding_constraint %0 <@mesh, [{}, {"x":(2)2}], unreduced={"y"}> : tensor<8x8xf32>
        %2 = sdy.manual_computation(%1) in_shardings=[<@mesh, [{"x", "y"}, {}]>] out_shardings=[<@mesh, [{"x"}, {?}]>] manual_axes={"u", "x"} (%b: tensor<2x8xf32>) {
          sdy.return %b : tensor<2x8xf32>
        } : (tensor<8x8xf32>) -> tensor<8x8xf32>
        return %2 : tensor<8x8xf32>
      }
      """;

  @Test
  void readsEveryPlaceThatHoldsASharding() {
    OpGraph graph = MlirReader.read(PROGRAM);
    Annotations annotations = Annotations.of(graph);
    Func main = graph.function("main").orElseThrow();
    List<Op> ops = main.entry().ops();
    assertEquals(List.of("mesh", "mesh_0"), annotations.meshes().stream().map(Mesh::name).toList());
    assertSame(annotations.meshes().get(0), annotations.argument(main, 0).orElseThrow().mesh());
    assertEquals("<@mesh, [{\"x\"}, {?}]>", annotations.argument(main, 0).orElseThrow().toSdy());
    assertEquals(
        "<@mesh_0, [{}, {\"w\"}p2]>", annotations.functionResult(main, 0).orElseThrow().toSdy());
    assertEquals("[y,-]", annotations.result(ops.get(0), 0).orElseThrow().toString());
    assertEquals("[-,x:(2)2]+y", annotations.result(ops.get(1), 0).orElseThrow().toString());
    assertEquals("[x*y,-]", annotations.operand(ops.get(2), 0).orElseThrow().toString());
    assertEquals("[x,-]", annotations.result(ops.get(2), 0).orElseThrow().toString());
    assertEquals(List.of("x"), annotations.manualAxes(ops.get(2)));
  }

  @Test
  void resizesNamedAndInlineMeshesInACopy() {
    OpGraph graph = MlirReader.read(PROGRAM);
    OpGraph resized = Annotations.of(graph).withAxisSizes(Map.of("y", 4, "w", 16));
    assertEquals("[u=1,x=4,y=4, w=16]", Annotations.of(resized).meshes().toString());
    assertEquals("[u=1,x=4,y=2, w=8]", Annotations.of(graph).meshes().toString());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "x"=4, "y"=2]>       | "x"=4, "x"=2]>       | 1 | two axes named "x"
          "x"=4, "y"=2]>       | "x"=0, "y"=2]>       | 1 | needs at least one device
          6, 7]                | 6]                   | 2 | 8 devices, but 7 device ids
          6, 7]                | 6, 6]                | 2 | lists a device id twice
          6, 7]                | 6, 9]                | 2 | device id 9 is not below
          <@same, [            | <@other, [           | 3 | there is no mesh @other. The module has @mesh, @same
          [{"u", "x"}, {?}]    | [{"u", "x"}]         | 3 | argument 0 of @main: it has 1 dimension, but tensor<8x8xf32> has 2
          {"w"}p2              | {"x"}p2              | 3 | result 0 of @main: the mesh has no axis "x"
          [{"y"}, {}]>]>       | [{"y"}, {"y"}]>]>    | 5 | stablehlo.abs: axis "y" is used twice
          <[<@mesh, [{"y"}, {}]>]> | <[]>             | 5 | the number of shardings is 0, but of values 1
          "x":(2)2             | "x":(2)4             | 6 | does not divide its axis
          [{"x", "y"}, {}]     | [{"y", "x"}, {}]     | 7 | must come before the free axes
          [{"x", "y"}, {}]     | [{}, {}]             | 7 | but the body has tensor<2x8xf32>
          manual_axes={"u"     | manual_axes={"v"     | 7 | lacks the manual axis "v"
          """)
  void givesTheLineAndTheCause(String good, String bad, int line, String cause) {
    String text = PROGRAM.replace(good, bad);
    String message =
        assertThrows(InputException.class, () -> Annotations.of(MlirReader.read(text)))
            .getMessage();
    assertTrue(message.contains(":" + line + ":") && message.contains(cause), message);
  }
}
