package dev.settle.dataflow.analyses.memory;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.settle.dataflow.Solver;
import dev.settle.dataflow.analyses.Constants;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Trait;
import dev.settle.graph.mlir.MlirReader;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/**
 * A comment that starts with {@code =} names the op on its line, and one that starts with {@code
 * sees} lists the last writers of the read there.
 */
class LastWritesTest {
  private static void check(String program) {
    check(new Solver().checked(), program);
    check(new Solver().shuffled(1), program);
  }

  private static void check(Solver solver, String program) {
    OpGraph graph = MlirReader.read(program);
    LastWrites writes =
        new LastWrites(solver.solve(graph, LastWrites.ANALYSIS, Constants.ANALYSIS));
    List<Op> reads =
        graph.ops().stream()
            .filter(op -> LastWrites.isRead(op) && comment(program, op).startsWith("sees"))
            .toList();
    assertEquals(program.split("// sees").length - 1, reads.size());
    for (Op read : reads) {
      List<Op> writers = writes.of(read);
      String names =
          writers.stream()
              .map(op -> " " + name(program, op))
              .sorted()
              .collect(Collectors.joining());
      assertEquals(comment(program, read), "sees" + names, read.toString());
      assertEquals(writers, writes.why(read).stream().map(chain -> chain.get(0)).toList());
    }
  }

  private static String name(String program, Op op) {
    return op.has(Trait.FUNCTION) ? "entry" : comment(program, op).replace("=", "");
  }

  private static String comment(String program, Op op) {
    int number = op.location().position().orElseThrow().line();
    String line = program.lines().toList().get(number - 1);
    return line.contains("// ") ? line.substring(line.indexOf("// ") + 3) : op.toString();
  }

  @Test
  void branchesAndLoopsJoinTheirWriters() {
    check(
        """
        func.func @f(%c: i1, %v: i32, %n: index) {
          %m = memref.alloca() : memref<i32> // =new
          %0 = memref.load %m[] : memref<i32> // sees new
          memref.store %v, %m[] : memref<i32> // =a
          scf.if %c {
            memref.store %v, %m[] : memref<i32> // =b
          }
          %1 = memref.load %m[] : memref<i32> // sees a b
          scf.if %c {
            memref.store %v, %m[] : memref<i32> // =c
          } else {
            memref.store %v, %m[] : memref<i32> // =d
          }
          scf.for %i = %n to %n step %n {
            %2 = memref.load %m[] : memref<i32> // sees c d e
            memref.store %v, %m[] : memref<i32> // =e
            %3 = memref.load %m[] : memref<i32> // sees e
          }
          %no = arith.constant false
          memref.store %v, %m[] : memref<i32> // =f
          cf.cond_br %no, ^dead, ^end
        ^dead:
          memref.store %v, %m[] : memref<i32> // =g
          %4 = memref.load %m[] : memref<i32> // sees
          cf.br ^end
        ^end:
          %5 = memref.load %m[] : memref<i32> // sees f
          return
        }
        """);
  }

  @Test
  void aWriteHidesOnlyWhatItSurelyCovers() {
    check(
        """
        func.func @f(%c: i1, %v: i32, %i: index) {
          %c0 = arith.constant 0 : index
          %c1 = arith.constant 1 : index
          %m = memref.alloc() : memref<4xi32> // =new
          %n = memref.alloc() : memref<4xi32> // =other
          memref.store %v, %m[%c0] : memref<4xi32> // =a
          memref.store %v, %m[%c1] : memref<4xi32> // =b
          %0 = memref.load %m[%c0] : memref<4xi32> // sees a
          %1 = memref.load %m[%i] : memref<4xi32> // sees a b new
          %s = memref.subview %m[1][1][1] : memref<4xi32> to memref<1xi32, strided<[1], offset: 1>>
          memref.store %v, %s[%c0] : memref<1xi32, strided<[1], offset: 1>> // =c
          %2 = memref.load %m[%c1] : memref<4xi32> // sees b c
          linalg.fill ins(%v : i32) outs(%m : memref<4xi32>) // =fill
          %3 = memref.load %s[%c0] : memref<1xi32, strided<[1], offset: 1>> // sees fill
          %either = scf.if %c -> memref<4xi32> {
            scf.yield %m : memref<4xi32>
          } else {
            scf.yield %n : memref<4xi32>
          }
          memref.store %v, %either[%c0] : memref<4xi32> // =d
          %4 = memref.load %m[%c0] : memref<4xi32> // sees d fill
          memref.copy %m, %n : memref<4xi32> to memref<4xi32> // =copy
          %5 = memref.load %n[%i] : memref<4xi32> // sees copy
          return
        }
        """);
  }

  @Test
  void theSameIndexIsTheSameElementOnlyWithinOneIteration() {
    check(
        """
        func.func @f(%m: memref<?xi32>, %v: i32, %n: index) {
          scf.for %i = %n to %n step %n {
            %0 = memref.load %m[%i] : memref<?xi32> // sees a b entry
            memref.store %v, %m[%i] : memref<?xi32> // =a
            memref.store %v, %m[%i] : memref<?xi32> // =b
            %1 = memref.load %m[%i] : memref<?xi32> // sees b
          }
          return
        }
        """);
  }

  @Test
  void anAllocationInALoopMayBeAnEarlierOne() {
    check(
        """
        func.func @f(%v: i32, %n: index) {
          %first = memref.alloc() : memref<i32> // =first
          %r = scf.for %i = %n to %n step %n iter_args(%old = %first) -> memref<i32> {
            %own = memref.alloca() : memref<i32>
            memref.store %v, %own[] : memref<i32> // =own
            %0 = memref.load %own[] : memref<i32> // sees own
            %m = memref.alloc() : memref<i32> // =new
            memref.store %v, %m[] : memref<i32> // =a
            %1 = memref.load %old[] : memref<i32> // sees a b first new
            memref.store %v, %m[] : memref<i32> // =b
            scf.yield %m : memref<i32>
          }
          return
        }
        """);
  }

  @Test
  void unseenCodeAndArgumentsReachOnlyWhatIsShared() {
    check(
        """
        memref.global "private" @g : memref<i32>
        func.func private @unseen(memref<i32>)
        func.func @f(%v: i32, %x: memref<i32>, %y: memref<i32>) {
          %g = memref.get_global @g : memref<i32>
          %kept = memref.alloc() : memref<i32>
          %lent = memref.alloc() : memref<i32>
          %0 = memref.load %x[] : memref<i32> // sees entry
          memref.store %v, %kept[] : memref<i32> // =kept
          memref.store %v, %lent[] : memref<i32> // =lent
          memref.store %v, %g[] : memref<i32> // =g
          memref.store %v, %x[] : memref<i32> // =x
          memref.store %v, %y[] : memref<i32> // =y
          %1 = memref.load %x[] : memref<i32> // sees x y
          %2 = memref.load %g[] : memref<i32> // sees g x y
          %3 = memref.load %lent[] : memref<i32> // sees lent
          call @unseen(%lent) : (memref<i32>) -> () // =call
          "foo.bar"() : () -> () // =foo
          %4 = memref.load %lent[] : memref<i32> // sees call foo lent
          %5 = memref.load %kept[] : memref<i32> // sees kept
          "foo.region"() ({
            memref.store %v, %kept[] : memref<i32> // =inside
            "foo.yield"() : () -> ()
          }) : () -> ()
          %6 = memref.load %kept[] : memref<i32> // sees inside kept
          return
        }
        """);
  }

  @Test
  void contextKeepsCallersApart() {
    String program =
        """
        func.func private @set(%m: memref<i32>, %v: i32) {
          memref.store %v, %m[] : memref<i32> // =set
          return
        }
        func.func @f(%v: i32) {
          %a = memref.alloc() : memref<i32> // =a
          %b = memref.alloc() : memref<i32> // =b
          call @set(%a, %v) : (memref<i32>, i32) -> ()
          %0 = memref.load %a[] : memref<i32> // sees FIRST
          %1 = memref.load %b[] : memref<i32> // sees SECOND
          call @set(%b, %v) : (memref<i32>, i32) -> ()
          return
        }
        """;
    check(program.replace("FIRST", "a set").replace("SECOND", "b set"));
    check(new Solver().withContext(1), program.replace("FIRST", "set").replace("SECOND", "b"));
  }

  @Test
  void iterationsOfAParallelLoopInterleave() {
    check(
        """
        func.func @f(%v: i32, %n: index) {
          %m = memref.alloc() : memref<i32> // =new
          scf.parallel (%i) = (%n) to (%n) step (%n) {
            %own = memref.alloca() : memref<i32>
            memref.store %v, %own[] : memref<i32>
            memref.store %v, %own[] : memref<i32> // =own
            %0 = memref.load %own[] : memref<i32> // sees own
            memref.store %v, %m[] : memref<i32> // =a
            memref.store %v, %m[] : memref<i32> // =b
            %1 = memref.load %m[] : memref<i32> // sees a b new
          }
          return
        }
        """);
  }

  @Test
  void anExecutorGraphRunsByItsEdges() {
    String types = "(tensor<!tf_type.resource>, tensor<f32>) -> ()";
    check(
        """
        func.func @f(%v: tensor<!tf_type.resource>, %w: tensor<!tf_type.resource>, %x: tensor<f32>) {
          tf_executor.graph {
            %early, %e = tf_executor.island wraps "tf.ReadVariableOp"(%v) READ // sees entry
            %racy, %r = tf_executor.island wraps "tf.ReadVariableOp"(%w) READ // sees entry w1 w2
            %a = tf_executor.island(%e) wraps "tf.AssignVariableOp"(%v, %x) WRITE // =a
            %w1 = tf_executor.island wraps "tf.AssignVariableOp"(%w, %x) WRITE // =w1
            %w2 = tf_executor.island wraps "tf.AssignVariableOp"(%w, %x) WRITE // =w2
            %b = tf_executor.island(%a) wraps "tf.AssignVariableOp"(%v, %x) WRITE // =b
            %late, %l = tf_executor.island(%b) wraps "tf.ReadVariableOp"(%v) READ // sees b
            %both, %o = tf_executor.island(%w1, %w2) wraps "tf.ReadVariableOp"(%w) READ // sees w1 w2
            %unused = tf_executor.island(%l) wraps "tf.AssignVariableOp"(%v, %x) WRITE // =unused
            tf_executor.fetch %l, %o, %r : !tf_executor.control, !tf_executor.control, !tf_executor.control
          }
          %after = "tf.ReadVariableOp"(%v) READ // sees b unused
          return
        }
        """
            .replace("READ", ": (tensor<!tf_type.resource>) -> tensor<f32>")
            .replace("WRITE", ": " + types));
  }

  @Test
  void aWriteBehindASwitchMayNotRun() {
    check(
        """
        func.func @f(%v: tensor<!tf_type.resource>, %x: tensor<f32>, %p: tensor<i1>) {
          tf_executor.graph {
            %no, %yes, %s = tf_executor.Switch %x, %p : tensor<f32>
            %a = tf_executor.island wraps "tf.AssignVariableOp"(%v, %yes) : (tensor<!tf_type.resource>, tensor<f32>) -> () // =a
            %done, %d = tf_executor.island(%a) wraps "tf.Identity"(%yes) : (tensor<f32>) -> tensor<f32>
            %m, %i, %c = tf_executor.Merge %no, %done : tensor<f32>
            %r, %rc = tf_executor.island(%c) wraps "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource>) -> tensor<f32> // sees a entry
            tf_executor.fetch %rc : !tf_executor.control
          }
          return
        }
        """);
  }
}
