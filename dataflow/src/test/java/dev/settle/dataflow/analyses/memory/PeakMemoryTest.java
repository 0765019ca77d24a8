package dev.settle.dataflow.analyses.memory;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.settle.dataflow.Solution;
import dev.settle.dataflow.Solver;
import dev.settle.graph.mlir.MlirReader;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class PeakMemoryTest {
  private static Solution solve(String program) {
    return new Solver()
        .checked()
        .solve(MlirReader.read(program), LiveValues.ANALYSIS, Buffers.ANALYSIS);
  }

  /** Returns the bytes at each op of {@code @main}. */
  private static String bytes(String program) {
    Solution solution = solve(program);
    PeakMemory memory = new PeakMemory(solution);
    return solution.graph().function("main").orElseThrow().op().preOrder().stream()
        .flatMap(op -> memory.at(op).stream())
        .map(Bytes::toString)
        .collect(Collectors.joining(" "));
  }

  @Test
  void aBufferCountsOnceUntilItsLastViewIsUsed() {
    assertEquals(
        "400 400 440 440 440 40 0",
        bytes(
            """
            func.func @main(%i: index) {
              %a = memref.alloc() : memref<100xf32>
              %s = memref.subview %a[0][2][1] : memref<100xf32> to memref<2xf32, strided<[1]>>
              %b = memref.alloc() : memref<10xf32>
              %0 = memref.load %a[%i] : memref<100xf32>
              %1 = memref.load %s[%i] : memref<2xf32, strided<[1]>>
              memref.dealloc %b : memref<10xf32>
              return
            }
            """));
  }

  @Test
  void branchesDoNotAddUpButTwoIterationsDo() {
    assertEquals(
        "4 4 4 4 4 4 8 8 4 4 0",
        bytes(
            """
            func.func @main(%c: i1, %n: index) {
              %r = scf.if %c -> memref<f32> {
                %a = memref.alloc() : memref<f32>
                scf.yield %a : memref<f32>
              } else {
                %b = memref.alloc() : memref<f32>
                scf.yield %b : memref<f32>
              }
              %last = scf.for %i = %n to %n step %n iter_args(%old = %r) -> memref<f32> {
                %new = memref.alloc() : memref<f32>
                memref.dealloc %old : memref<f32>
                scf.yield %new : memref<f32>
              }
              memref.dealloc %last : memref<f32>
              return
            }
            """));
  }

  private static final String CALLS =
      """
      func.func private @twice(%x: tensor<8xf32>) -> tensor<8xf32> {
        %0 = stablehlo.negate %x : tensor<8xf32>
        %1 = stablehlo.negate %0 : tensor<8xf32>
        return %1 : tensor<8xf32>
      }
      func.func @main(%x: tensor<8xf32>) -> tensor<8xf32> {
        %a = call @twice(%x) : (tensor<8xf32>) -> tensor<8xf32>
        %b = call @twice(%a) : (tensor<8xf32>) -> tensor<8xf32>
        %c = stablehlo.add %a, %b : tensor<8xf32>
        return %c : tensor<8xf32>
      }
      """;

  @Test
  void aStructuredOpDoesNotKeepItsBuffers() {
    assertEquals(
        "8 8 8 8 0",
        bytes(
            """
            func.func @main() {
              %a = memref.alloc() : memref<2xf32>
              linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
                  outs(%a : memref<2xf32>) {
              ^body(%x: f32):
                %y = arith.negf %x : f32
                linalg.yield %y : f32
              }
              return
            }
            """));
  }

  @Test
  void aCallAddsItsCalleesPeak() {
    assertEquals("96 128 128 64", bytes(CALLS));
  }

  @Test
  void sizesAreAParameter() {
    Solution solution = solve(CALLS);
    PeakMemory memory = new PeakMemory(solution, value -> OptionalLong.of(1));
    PeakMemory.Peak peak = memory.of(solution.graph().function("main").orElseThrow()).orElseThrow();
    assertEquals(new Bytes(4, 0), peak.bytes());
    assertEquals("%b", peak.op().result(0).toString());
    assertEquals(
        List.of("%x", "%a"),
        memory.heldAt(peak.op()).stream().map(it -> it.value().toString()).toList());
  }

  @Test
  void unknownSizesAndRecursionStayUnknown() {
    assertEquals(
        "? 8+? 8+? ? ? 0",
        bytes(
            """
            func.func @main(%n: index) {
              %a = memref.alloc(%n) : memref<?xf32>
              %b = memref.alloc() : memref<index>
              memref.dealloc %b : memref<index>
              memref.dealloc %a : memref<?xf32>
              call @main(%n) : (index) -> ()
              return
            }
            """));
  }

  @Test
  void aBufferThatUnseenCodeGetsStaysUnlessItIsFreed() {
    assertEquals(
        "2 2 2",
        bytes(
            """
            func.func private @keep(memref<2xf8E4M3FN>)
            func.func @main() {
              %a = memref.alloc() : memref<2xf8E4M3FN>
              call @keep(%a) : (memref<2xf8E4M3FN>) -> ()
              return
            }
            """));
  }
}
