package dev.settle.dataflow.analyses;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.settle.dataflow.Example;
import dev.settle.dataflow.Solution;
import dev.settle.dataflow.Solver;
import dev.settle.graph.Attribute;
import dev.settle.graph.Types;
import dev.settle.graph.flow.CallGraph;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the analyses find in kernels and launches. */
class GpuAnalysesTest {
  private static Example inKernel(String body) {
    return Example.of(
        "gpu.module @m { gpu.func @k() kernel attributes {known_block_size = array<i32: 64, 2, 1>} {\n"
            + body
            + "\ngpu.return } }");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          gpu.thread_id x | [0, 63]
          gpu.thread_id y | [0, 1]
          gpu.thread_id x upper_bound 16 | [0, 15]
          gpu.block_dim y | [2, 2]
          gpu.block_id x | [0, 4294967294]
          gpu.grid_dim z upper_bound 9 | [1, 9]
          gpu.global_id y | [0, 8589934589]
          gpu.lane_id | [0, 127]
          gpu.subgroup_size upper_bound 32 : index | [1, 32]
          gpu.cluster_block_id x | [0, 7]
          "gpu.thread_id"() : () -> i32 | [-2147483648, 2147483647]
          """)
  void idsAndSizes(String op, String expected) {
    assertEquals(expected, inKernel("%r = " + op).facts(Ranges.ANALYSIS, "%r"));
  }

  private static final String LAUNCH =
      """
      func.func @main(%any: index, %few: i4) {
        %one = arith.constant 1 : index
        %wide = arith.constant 32 : index
        %some = arith.index_castui %few : i4 to index
        %token = gpu.launch async blocks(%bx, %by, %bz) in (%nbx = %some, %nby = %any, %nbz = %one)
            threads(%tx, %ty, %tz) in (%ntx = %wide, %nty = %one, %ntz = %one)
            workgroup(%shared: memref<4xf32, 3>) {
          %asked = gpu.thread_id x
          gpu.printf "%d", %tx : index
          gpu.terminator
        }
        return
      }""";

  @Test
  void aLaunchsSizesBoundItsIds() {
    Example example = Example.of(LAUNCH);
    assertEquals(
        "[0, 14] | [0, 4294967294] | [0, 0] | [0, 31] | [0, 31]",
        example.facts(Ranges.ANALYSIS, "%bx", "%by", "%bz", "%tx", "%asked"));
    assertEquals(
        "32 : index | - | -", example.facts(Constants.ANALYSIS, "%ntx", "%shared", "%token"));
    assertEquals("live | live | -", example.facts(Liveness.ANALYSIS, "%some", "%wide", "%asked"));
  }

  @Test
  void anUpdateSeesALaunchsNewSize() {
    Example example = Example.of(LAUNCH);
    Solution solution = new Solver().solve(example.graph(), Ranges.ANALYSIS);
    solution.update(() -> example.op("%wide").setAttribute("value", Attribute.of(64, Types.INDEX)));
    assertEquals("[0, 63] | [0, 63]", example.facts(solution, Ranges.ANALYSIS, "%tx", "%asked"));
  }

  @Test
  void argumentsReachAKernelInAnotherModule() {
    Example example =
        Example.of(
            """
            module attributes {gpu.container_module} {
              gpu.module @m {
                gpu.func @k(%used: i32, %ignored: i32) private(%own: memref<1xi32, 5>) kernel
                    attributes {sym_visibility = "nested"} {
                  gpu.printf "%d", %used : i32
                  gpu.return
                }
              }
              func.func @main(%n: index, %b: i32) {
                %a = arith.constant 7 : i32
                gpu.launch_func @m::@k blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%a : i32, %b : i32)
                return
              }
            }""");
    assertEquals("7 : i32 | -", example.facts(Constants.ANALYSIS, "%used", "%own"));
    assertEquals("live | live | -", example.facts(Liveness.ANALYSIS, "%n", "%a", "%ignored"));
    CallGraph calls = CallGraph.of(example.graph());
    CallGraph.Call call = calls.edgeSet().iterator().next();
    assertEquals("@main @k", calls.getEdgeSource(call) + " " + call.callee());
  }

  @Test
  void aReductionRunsItsBodyAnyNumberOfTimes() {
    Example example =
        inKernel(
            """
            %one = arith.constant 1 : i32
            %named = gpu.all_reduce add %one {} : (i32) -> i32
            %sum = gpu.all_reduce %one {
            ^bb0(%a: i32, %b: i32):
              %both = arith.addi %a, %b : i32
              gpu.yield %both : i32
            } : (i32) -> i32
            %most = gpu.all_reduce %one {
            ^bb0(%c: i32, %d: i32):
              %larger = arith.maxsi %c, %d : i32
              gpu.yield %larger : i32
            } : (i32) -> i32""");
    assertEquals("- | - | 1 : i32", example.facts(Constants.ANALYSIS, "%named", "%sum", "%most"));
  }

  @Test
  void theFirstLanePassesScalarsButDealsOutVectors() {
    Example example =
        inKernel(
            """
            %lane = gpu.lane_id
            %one = arith.constant 1 : i32
            %r:2 = gpu.warp_execute_on_lane_0(%lane)[2] args(%one : i32) -> (i32, vector<1xi32>) {
            ^bb0(%x: i32):
              %whole = arith.constant dense<[1, 2]> : vector<2xi32>
              gpu.yield %x, %whole : i32, vector<2xi32>
            }
            %scalar = arith.addi %r#0, %one : i32
            %dealt = arith.addi %r#1, %r#1 : vector<1xi32>""");
    assertEquals("2 : i32 | -", example.facts(Constants.ANALYSIS, "%scalar", "%dealt"));
  }
}
