package dev.settle.dataflow.analyses;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.settle.dataflow.Example;
import dev.settle.dataflow.Solution;
import dev.settle.dataflow.Solver;
import dev.settle.graph.Value;
import org.junit.jupiter.api.Test;

/** A value whose name starts with {@code d_} must be divergent, and one with {@code u_} uniform. */
class UniformityTest {
  private static void check(Solver solver, String text) {
    Example example = Example.of(text);
    Solution solution = solver.checked().solve(example.graph(), Uniformity.ANALYSIS);
    for (Value value : example.graph().values()) {
      String name = value.toString().substring(1);
      if (name.startsWith("d_") || name.startsWith("u_")) {
        assertEquals(name.startsWith("d_"), solution.get(Uniformity.ANALYSIS, value), name);
      }
    }
  }

  private static void check(String text) {
    check(new Solver(), text);
    check(new Solver().withAllContexts(), text);
  }

  @Test
  void whatMergesAfterAnUnknownOpsResultIsDivergent() {
    check(
        """
        func.func @k() {
          %d_tid = "my.thread_id"() : () -> i32
          %u_zero = arith.constant 0 : i32
          %u_one = arith.constant 1 : i32
          %d_c = arith.cmpi eq, %d_tid, %u_zero : i32
          %d_if = scf.if %d_c -> i32 { scf.yield %u_zero : i32 } else { scf.yield %u_one : i32 }
          %d_for = scf.for %i = %u_zero to %d_tid step %u_one iter_args(%u_a = %u_zero) -> i32 : i32 {
            %u_b = arith.addi %u_a, %u_one : i32
            scf.yield %u_b : i32
          }
          "my.elect"()[^t, ^e] : () -> ()
        ^t:
          cf.br ^j(%u_zero : i32)
        ^e:
          cf.br ^j(%u_one : i32)
        ^j(%d_phi: i32):
          return
        }
        """);
  }

  @Test
  void sourcesInAKernel() {
    check(
        """
        gpu.module @m {
          gpu.func @k(%u_m: memref<8xi32>, %u_n: index, %u_v: i32)
              workgroup(%u_shared: memref<8xi32, #gpu.address_space<workgroup>>)
              private(%own: memref<8xi32, #gpu.address_space<private>>) kernel {
            %d_thread = gpu.thread_id x
            %d_lane = gpu.lane_id
            %d_global = gpu.global_id x
            %u_block = gpu.block_id x
            %u_size = gpu.block_dim x
            %u_subgroup = gpu.subgroup_id : index
            %u_load = memref.load %u_m[%u_block] : memref<8xi32>
            %d_load = memref.load %u_m[%d_thread] : memref<8xi32>
            %u_near = memref.load %u_shared[%u_n] : memref<8xi32, #gpu.address_space<workgroup>>
            %d_own = memref.load %own[%u_n] : memref<8xi32, #gpu.address_space<private>>
            %stack = memref.alloca() : memref<8xi32>
            %d_stack = vector.load %stack[%u_n] : memref<8xi32>, vector<2xi32>
            %d_atomic = memref.atomic_rmw addi %u_v, %u_m[%u_n] : (i32, memref<8xi32>) -> i32
            %d_generic = memref.generic_atomic_rmw %u_m[%u_n] : memref<8xi32> {
            ^body(%d_old: i32):
              memref.atomic_yield %u_v : i32
            }
            %d_shuffled, %d_valid = gpu.shuffle xor %u_v, %u_v, %u_v : i32
            %u_sum = gpu.subgroup_reduce add %d_load : (i32) -> i32
            %d_sums = gpu.subgroup_reduce add %d_load cluster(size = 4) : (i32) -> i32
            %u_all = gpu.all_reduce %d_load {
            ^body(%d_x: i32, %d_y: i32):
              gpu.yield %d_x : i32
            } : (i32) -> i32
            scf.forall (%d_mapped) in (8) {} {mapping = [#gpu.thread<x>]}
            scf.forall (%u_mapped) in (8) {} {mapping = [#gpu.block<x>]}
            gpu.return
          }
        }
        """);
  }

  @Test
  void aDeviceFunctionGetsWhatItsCallersPass() {
    check(
        """
        gpu.module @m {
          func.func @called(%u_x: index, %d_y: index) -> index { return %u_x : index }
          gpu.func @uncalled(%d_z: index) { gpu.return }
          gpu.func @k(%u_n: index) kernel {
            %t = gpu.thread_id x
            %u_back = func.call @called(%u_n, %t) : (index, index) -> index
            gpu.return
          }
        }
        """);
  }

  @Test
  void whatTheHostMakesIsUniform() {
    check(
        """
        module attributes {gpu.container_module} {
          gpu.module @m {
            gpu.func @k(%u_buffer: memref<8xi32>) kernel { gpu.return }
          }
          func.func private @make() -> memref<8xi32> {
            %made = memref.alloc() : memref<8xi32>
            return %made : memref<8xi32>
          }
          func.func @caller() {
            %u_count = "my.read"() : () -> index
            call @main(%u_count) : (index) -> ()
            return
          }
          func.func @main(%n: index) {
            %u_made = call @make() : () -> memref<8xi32>
            %u_read = "my.read"() : () -> index
            gpu.launch blocks(%u_bx, %u_by, %u_bz) in (%u_gx = %n, %gy = %n, %gz = %n)
                threads(%d_tx, %d_ty, %d_tz) in (%u_sx = %n, %sy = %n, %sz = %n)
                private(%d_own : memref<8xi32, 5>) {
              %u_load = memref.load %u_made[%u_read] : memref<8xi32>
              %d_read = "my.read"() : () -> index
              gpu.terminator
            }
            gpu.launch_func @m::@k blocks in (%n, %n, %n) threads in (%n, %n, %n)
                args(%u_made : memref<8xi32>)
            return
          }
        }
        """);
  }

  @Test
  void loweredCode() {
    check(
        """
        llvm.func @unseen() -> i32
        llvm.func @device(%d_x: i32) { llvm.return }
        llvm.func @k(%u_p: !llvm.ptr<1>, %u_n: i32) attributes {nvvm.kernel} {
          %d_tid = "nvvm.read.ptx.sreg.tid.x"() : () -> i32
          %u_load = llvm.load %u_p : !llvm.ptr<1> -> i32
          %stack = llvm.alloca %u_n x i32 : (i32) -> !llvm.ptr
          %d_stack = llvm.load %stack : !llvm.ptr -> i32
          %d_atomic = llvm.atomicrmw add %u_p, %u_n monotonic : !llvm.ptr<1>, i32
          %d_asm = llvm.inline_asm "mov.u32 $0, %laneid;", "=r" : () -> i32
          %d_call = llvm.call @unseen() : () -> i32
          llvm.switch %d_tid : i32, ^join(%u_n : i32) [1: ^join(%u_load : i32)]
        ^join(%d_phi: i32):
          llvm.return
        }
        """);
  }
}
