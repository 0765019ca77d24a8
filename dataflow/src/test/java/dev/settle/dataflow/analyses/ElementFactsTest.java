package dev.settle.dataflow.analyses;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Solver;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Value;
import dev.settle.graph.mlir.MlirReader;
import dev.settle.lattice.Interval;
import dev.settle.lattice.Lattices;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Facts about the elements of tensors and vectors, and the bodies that compute them. */
class ElementFactsTest {
  private static final String BODIES =
      """
      #each = affine_map<(i) -> (i)>
      #two = {indexing_maps = [#each, #each], iterator_types = ["parallel"]}
      #three = {indexing_maps = [#each, #each, #each], iterator_types = ["parallel"]}
      func.func @main(%m: memref<4xi32>, %size: index, %window: tensor<4xf32>, %unread: tensor<4xi32>)
          -> (tensor<4xi32>, tensor<6xi32>, tensor<?xindex>) {
        %small = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
        %init = arith.constant dense<-1> : tensor<4xi32>
        %seven = arith.constant 7 : i32
        %scaled = linalg.generic #three ins(%small, %window : tensor<4xi32>, tensor<4xf32>)
            outs(%init : tensor<4xi32>) {
        ^bb0(%x: i32, %ignored: f32, %old: i32):
          %i = linalg.index 0 : index
          %product = arith.muli %x, %seven : i32
          linalg.yield %product : i32
        } -> tensor<4xi32>
        linalg.generic #two ins(%m : memref<4xi32>) outs(%m : memref<4xi32>) {
        ^bb0(%loaded: i32, %replaced: i32):
          %stored = arith.addi %loaded, %seven : i32
          %unused = arith.subi %loaded, %seven : i32
          linalg.yield %stored : i32
        }
        %dropped = linalg.copy ins(%unread : tensor<4xi32>) outs(%init : tensor<4xi32>) -> tensor<4xi32>
        %filled = linalg.fill ins(%seven : i32) outs(%init : tensor<4xi32>) -> tensor<4xi32>
        %padded = tensor.pad %init low[1] high[1] {
        ^bb0(%p: index):
          tensor.yield %seven : i32
        } : tensor<4xi32> to tensor<6xi32>
        %made = tensor.generate %size {
        ^bb0(%g: index):
          tensor.yield %g : index
        } : tensor<?xindex>
        return %scaled, %padded, %made : tensor<4xi32>, tensor<6xi32>, tensor<?xindex>
      }
      """;

  private static final String SUM =
      """
      func.func @main(%zero: tensor<i8>) {
        %ones = arith.constant dense<1> : tensor<4xi8>
        %start = arith.constant dense<0> : tensor<i8>
        %sum = linalg.reduce ins(%ones : tensor<4xi8>) outs(%start : tensor<i8>) dimensions = [0]
            (%one: i8, %total: i8) {
          %next = arith.addi %one, %total : i8
          linalg.yield %next : i8
        }
        return
      }
      """;

  private static final String OPERANDS =
      """
      func.func @main(%x: i8, %any: vector<2xi8>, %n: index, %t: tensor<?x5xi8>, %k: vector<2xi1>) {
        %c0 = arith.constant 0 : index
        %c1 = arith.constant 1 : index
        %nine = arith.constant 9 : i8
        %pair = arith.constant dense<[7, 8]> : vector<2xi8>
        %nines = arith.constant dense<9> : vector<2xi8>
        %grid = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi8>
        %mixed = vector.from_elements %x, %nine : vector<2xi8>
        %listed = tensor.from_elements %x, %nine : tensor<2xi8>
        %changed = tensor.insert %nine into %t[%c0, %c1] : tensor<?x5xi8>
        %empty = tensor.empty(%n, %c1) : tensor<?x2x?xi8>
        %wide = vector.bitcast %pair : vector<2xi8> to vector<1xi16>
        %floats = arith.constant dense<[1.0, -2.0]> : vector<2xf16>
        %vague = tensor.cast %listed : tensor<2xi8> to tensor<?xi8>
        %c2 = arith.constant 2 : index
        %other, %r = OP
        return
      }
      """;

  private static <T> T fact(Analysis<T> analysis, String program, String name) {
    OpGraph graph = MlirReader.read(program);
    Value value =
        graph.ops().stream()
            .flatMap(op -> Stream.concat(op.results().stream(), op.regionArguments().stream()))
            .filter(it -> it.name().equals(Optional.of(name)))
            .findFirst()
            .orElseThrow();
    return new Solver().solve(graph, analysis).get(analysis, value);
  }

  private static String with(String op) {
    boolean givesTwo = op.contains("deinterleave") || op.contains("to_elements");
    return OPERANDS.replace("%other, ", givesTwo ? "%other, " : "").replace("OP", op);
  }

  @Test
  void rangesPassThroughBodiesAndKeepTheInit() {
    assertEquals(new Interval(1, 4), fact(Ranges.ANALYSIS, BODIES, "%x"));
    assertEquals(new Interval(0, 3), fact(Ranges.ANALYSIS, BODIES, "%i"));
    assertEquals(new Interval(-1, 28), fact(Ranges.ANALYSIS, BODIES, "%scaled"));
    assertEquals(new Interval(0, 5), fact(Ranges.ANALYSIS, BODIES, "%p"));
    assertEquals(new Interval(-1, 7), fact(Ranges.ANALYSIS, BODIES, "%padded"));
    assertEquals(
        new Interval(Integer.MIN_VALUE, Integer.MAX_VALUE),
        fact(Ranges.ANALYSIS, BODIES, "%loaded"));
  }

  @Test
  void aReductionSeesWhatItYielded() {
    assertTrue(fact(Ranges.ANALYSIS, SUM, "%total").contains(3));
    assertTrue(fact(Ranges.ANALYSIS, SUM, "%sum").contains(4));
    assertTrue(fact(Constants.ANALYSIS, SUM, "%total").isTop());
  }

  @Test
  void anElementAndItsTensorNeverShareAConstant() {
    for (String name : List.of("%x", "%old", "%scaled", "%filled", "%padded", "%made")) {
      assertTrue(fact(Constants.ANALYSIS, BODIES, name).isTop(), name);
    }
  }

  @Test
  void whatIsStoredOrShapesAResultIsLive() {
    for (String name : List.of("%stored", "%loaded", "%m", "%product", "%window", "%size")) {
      assertTrue(fact(Liveness.ANALYSIS, BODIES, name), name);
    }
    for (String name : List.of("%unused", "%i", "%dropped", "%unread")) {
      assertFalse(fact(Liveness.ANALYSIS, BODIES, name), name);
    }
  }

  @ParameterizedTest
  @CsvSource({"%small,%scaled", "%seven,%scaled", "%init,%padded", "%size,%made", "%m,%stored"})
  void aUsersFactReachesWhatDependsOnIt(String source, String target) {
    Analysis<Boolean> taint =
        Analysis.forward(
                "taint",
                Lattices.ANY,
                (op, result, in) -> in.joined() || in.output().name().equals(Optional.of(source)))
            .boundary(place -> place.value().name().equals(Optional.of(source)));
    assertTrue(fact(taint, BODIES, target));
    assertFalse(fact(taint, BODIES, "%dropped") && !source.equals("%init"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          vector.broadcast %pair : vector<2xi8> to vector<2x2xi8> | dense<[[7, 8], [7, 8]]>
          vector.broadcast %nine : i8 to vector<[4]xi8> | dense<9>
          vector.extract %grid[1] : vector<3xi8> from vector<2x3xi8> | dense<[4, 5, 6]>
          vector.extract %grid[%c1, 2] : i8 from vector<2x3xi8> | 6
          vector.extract %grid[%n, 2] : i8 from vector<2x3xi8> | -
          vector.extract %pair[-1] : i8 from vector<2xi8> | -
          vector.extract %mixed[1] : i8 from vector<2xi8> | 9
          vector.extract %mixed[0] : i8 from vector<2xi8> | -
          vector.extractelement %pair[%c1 : index] : vector<2xi8> | 8
          vector.insert %nine, %grid[0, %c1] : i8 into vector<2x3xi8> | dense<[[1, 9, 3], [4, 5, 6]]>
          vector.insert %x, %pair[0] : i8 into vector<2xi8> | -
          vector.insert_strided_slice %pair, %grid {offsets = [1, 1], strides = [1]} : vector<2xi8> into vector<2x3xi8> | dense<[[1, 2, 3], [4, 7, 8]]>
          vector.extract_strided_slice %grid {offsets = [1], sizes = [1], strides = [1]} : vector<2x3xi8> to vector<1x3xi8> | dense<[[4, 5, 6]]>
          vector.transpose %grid, [1, 0] : vector<2x3xi8> to vector<3x2xi8> | dense<[[1, 4], [2, 5], [3, 6]]>
          vector.shuffle %any, %pair [3, 2, 3] : vector<2xi8>, vector<2xi8> | dense<[8, 7, 8]>
          vector.interleave %pair, %nines : vector<2xi8> -> vector<4xi8> | dense<[7, 9, 8, 9]>
          vector.deinterleave %pair : vector<2xi8> -> vector<1xi8> | dense<8>
          vector.to_elements %pair : vector<2xi8> | 8
          vector.bitcast %nines : vector<2xi8> to vector<1xi16> | dense<2313>
          vector.step : vector<3xindex> | dense<[0, 1, 2]>
          vector.bitcast %floats : vector<2xf16> to vector<2xi16> | dense<[15360, -16384]>
          vector.bitcast %pair : vector<2xi8> to vector<1xi16> | -
          vector.bitcast %wide : vector<1xi16> to vector<2xi8> | dense<[7, 8]>
          vector.shuffle %pair, %any [1, -1] : vector<2xi8>, vector<2xi8> | dense<[8, 7]>
          tensor.dim %vague, %c0 : tensor<?xi8> | 2
          vector.step : vector<[3]xindex> | -
          vector.constant_mask [1] : vector<2xi1> | dense<[true, false]>
          vector.constant_mask [2] : vector<[2]xi1> | dense<true>
          vector.create_mask %c2 : vector<[2]xi1> | -
          vector.create_mask %n, %c0 : vector<2x2xi1> | dense<false>
          vector.mask %k, %nines { vector.yield %pair : vector<2xi8> } : vector<2xi1> -> vector<2xi8> | -
          tensor.dim %t, %c1 : tensor<?x5xi8> | 5
          tensor.dim %t, %c0 : tensor<?x5xi8> | -
          tensor.dim %empty, %c2 : tensor<?x2x?xi8> | 1
          tensor.dim %empty, %c0 : tensor<?x2x?xi8> | -
          tensor.rank %t : tensor<?x5xi8> | 2
          tensor.extract %listed[%c1] : tensor<2xi8> | 9
          tensor.extract %changed[%c0, %c1] : tensor<?x5xi8> | 9
          tensor.extract %changed[%c1, %c1] : tensor<?x5xi8> | -
          tensor.splat %nine : tensor<3xi8> | dense<9>
          """)
  void folds(String op, String constant) {
    String found =
        fact(Constants.ANALYSIS, with(op), "%r").value().map(Object::toString).orElse("-");
    assertEquals(constant, found.split(" : ", -1)[0]);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          vector.extract %grid[%n, 2] : i8 from vector<2x3xi8> | 1 | 6
          vector.insert %nine, %pair[%n] : i8 into vector<2xi8> | 7 | 9
          vector.step : vector<3xindex> | 0 | 2
          vector.vscale | 1 | 9223372036854775807
          vector.mask %k, %nines { vector.yield %pair : vector<2xi8> } : vector<2xi1> -> vector<2xi8> | 7 | 9
          tensor.dim %empty, %c2 : tensor<?x2x?xi8> | 1 | 1
          """)
  void ranges(String op, long least, long greatest) {
    assertEquals(new Interval(least, greatest), fact(Ranges.ANALYSIS, with(op), "%r"));
  }
}
