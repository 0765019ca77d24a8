package dev.settle.dataflow;

import static dev.settle.dataflow.ControlDependenceTest.TAINT;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.settle.graph.Value;
import org.junit.jupiter.api.Test;

/**
 * What a condition affects in each form of control flow. A value's name says what is expected: one
 * that starts with {@code yes} is tainted and one with {@code no} is not. The op of one that starts
 * with {@code under} is controlled by a secret, and of one with {@code free} is not.
 */
class ControlFormsTest {
  private static void check(String text) {
    Example example = Example.of(text);
    for (Solver solver : new Solver[] {new Solver(), new Solver().withContext(1)}) {
      Solution solution = solver.checked().solve(example.graph(), TAINT);
      for (Value value : example.graph().values()) {
        String name = value.toString().substring(1);
        if (name.startsWith("yes") || name.startsWith("no")) {
          assertEquals(name.startsWith("yes"), solution.get(TAINT, value), name);
        } else if (name.startsWith("under") || name.startsWith("free")) {
          assertEquals(name.startsWith("under"), solution.control(TAINT, value.owner()), name);
        }
      }
    }
  }

  private static void checkBody(String body) {
    check(
        """
        func.func @f(%p: i1, %a: index, %b: index) {
          %s = "t.secret"() : () -> i1
          %n = "t.secret"() : () -> index
        """
            + body
            + "}");
  }

  @Test
  void choicesInRegions() {
    checkBody(
        """
        %yes = scf.if %s -> index {
          %no_inner = scf.if %p -> index { scf.yield %a : index } else { scf.yield %b : index }
          %under = "t.op"() : () -> index
          scf.yield %no_inner : index
        } else { scf.yield %b : index }
        %no_same = scf.if %s -> index { scf.yield %a : index } else { scf.yield %a : index }
        %yes_switch = scf.index_switch %n -> index
          case 1 { scf.yield %a : index } default { scf.yield %b : index }
        %yes_affine = affine.if affine_set<(d) : (d >= 0)>(%n) -> index {
          affine.yield %a : index
        } else { affine.yield %b : index }
        %yes_exits = scf.execute_region -> index {
          cf.cond_br %s, ^x, ^y
        ^x: scf.yield %a : index
        ^y: scf.yield %b : index
        }
        %free = "t.op"() : () -> index
        return
        """);
  }

  @Test
  void loopsInRegions() {
    checkBody(
        """
        %yes_for, %no_kept = scf.for %i = %a to %n step %b iter_args(%no_x = %a, %no_y = %b)
            -> (index, index) {
          %under_for = arith.addi %no_x, %b : index
          scf.yield %under_for, %no_y : index, index
        }
        %yes_while = scf.while (%no_z = %a) : (index) -> index {
          %under_test = arith.cmpi slt, %no_z, %n : index
          scf.condition(%under_test) %no_z : index
        } do {
        ^body(%no_w: index):
          %next = arith.addi %no_w, %b : index
          scf.yield %next : index
        }
        %yes_affine = affine.for %j = 0 to %n iter_args(%k = %a) -> index {
          affine.yield %b : index
        }
        %no_for = scf.for %l = %a to %b step %b iter_args(%m = %a) -> index {
          %free = arith.addi %m, %l : index
          scf.yield %free : index
        }
        return
        """);
  }

  @Test
  void joinsOfBranches() {
    checkBody(
        """
          cf.cond_br %s, ^then, ^join(%a, %a : index, index)
        ^then:
          cf.cond_br %p, ^inner(%a : index), ^inner(%b : index)
        ^inner(%no_inner: index):
          %under = "t.op"() : () -> index
          cf.br ^join(%no_inner, %a : index, index)
        ^join(%yes: index, %no_same: index):
          %free = "t.op"() : () -> index
          cf.cond_br %p, ^later(%a : index), ^later(%b : index)
        ^later(%no_later: index):
          cf.cond_br %s, ^end(%a : index), ^end(%b : index)
        ^end(%yes_twice: index):
          return
        """);
  }

  @Test
  void valuesThatLeaveALoop() {
    checkBody(
        """
          cf.br ^head(%a : index)
        ^head(%no_counter: index):
          %no_constant = arith.constant 1 : index
          %yes_dominating = arith.muli %no_counter, %b : index
          %no_next = arith.addi %no_counter, %no_constant : index
          %under = arith.cmpi slt, %no_next, %n : index
          cf.cond_br %under, ^head(%no_next : index), ^exit(%no_next : index)
        ^exit(%yes_passed: index):
          %free = "t.op"(%no_constant) : (index) -> index
          scf.if %p {
            %yes_captured = arith.addi %yes_dominating, %a : index
          }
          return
        """);
  }

  @Test
  void aBranchWithinALoopDoesNotEndIt() {
    checkBody(
        """
          cf.br ^head(%a : index)
        ^head(%no_counter: index):
          cf.cond_br %s, ^then, ^latch
        ^then:
          cf.br ^latch
        ^latch:
          %free = arith.addi %no_counter, %b : index
          cf.cond_br %p, ^head(%free : index), ^exit
        ^exit:
          %no_after = arith.addi %free, %a : index
          return
        """);
  }

  @Test
  void anIrreducibleCycle() {
    checkBody(
        """
          cf.cond_br %s, ^x(%a : index), ^y(%a : index)
        ^x(%yes_x: index):
          %under = arith.addi %yes_x, %b : index
          cf.cond_br %p, ^y(%under : index), ^exit
        ^y(%yes_y: index):
          cf.br ^x(%yes_y : index)
        ^exit:
          %free = "t.op"() : () -> index
          return
        """);
  }

  @Test
  void opsOfUnknownFlow() {
    checkBody(
        """
          "t.maybe"(%s) ({
            %under_region = "t.op"() : () -> index
            "t.end"() : () -> ()
          }) : (i1) -> ()
          %free = "t.op"() : () -> index
          "t.branch"(%s)[^x, ^y] : (i1) -> ()
        ^x:
          %under_block = "t.op"() : () -> index
          cf.br ^join(%a : index)
        ^y:
          cf.br ^join(%b : index)
        ^join(%yes: index):
          return
        """);
  }

  @Test
  void stableHlo() {
    check(
        """
        func.func @f(%a: tensor<i32>, %b: tensor<i32>) {
          %n = "t.secret"() : () -> tensor<i32>
          %yes_case = "stablehlo.case"(%n) ({ stablehlo.return %a : tensor<i32> },
              { stablehlo.return %b : tensor<i32> }) : (tensor<i32>) -> tensor<i32>
          %yes_loop, %no_kept = stablehlo.while(%i = %a, %k = %b) : tensor<i32>, tensor<i32>
          cond {
            %c = stablehlo.compare LT, %i, %n : (tensor<i32>, tensor<i32>) -> tensor<i1>
            stablehlo.return %c : tensor<i1>
          } do {
            %under = stablehlo.add %i, %k : tensor<i32>
            stablehlo.return %under, %k : tensor<i32>, tensor<i32>
          }
          return
        }
        """);
  }

  @Test
  void tensorFlowsFunctions() {
    check(
        """
        !t = tensor<i32>
        func.func private @same(%x: !t) -> !t { return %x : !t }
        func.func private @negate(%x: !t) -> !t {
          %under_if = "tf.Neg"(%x) : (!t) -> !t
          return %under_if : !t
        }
        func.func private @test(%x: !t) -> tensor<i1> {
          %s = "t.secret"() : () -> tensor<i1>
          return %s : tensor<i1>
        }
        func.func private @step(%x: !t) -> !t {
          %under_while = "tf.Neg"(%x) : (!t) -> !t
          return %under_while : !t
        }
        func.func @f(%a: !t) {
          %c = "t.secret"() : () -> tensor<i1>
          %n = "t.secret"() : () -> !t
          %yes_if = "tf.If"(%c, %a) {then_branch = @same, else_branch = @negate} : (tensor<i1>, !t) -> !t
          %yes_case = "tf.Case"(%n, %a) {branches = [@same, @negate]} : (!t, !t) -> !t
          %yes_while = "tf.While"(%a) {cond = @test, body = @step} : (!t) -> !t
          %no_call = "tf.PartitionedCall"(%a) {f = @same} : (!t) -> !t
          return
        }
        """);
  }

  @Test
  void tensorFlowsSwitches() {
    check(
        """
        !t = tensor<i32>
        func.func @f(%a: !t, %p: tensor<i1>) {
          %s = "t.secret"() : () -> tensor<i1>
          tf_executor.graph {
            %no_false, %no_true, %c0 = tf_executor.Switch %a, %s : !t
            %x, %c1 = tf_executor.island {
              %under = "tf.Neg"(%no_true) : (!t) -> !t
              tf_executor.yield %under : !t
            }
            %f, %t, %c2 = tf_executor.Switch %x, %p : !t
            %no_inner, %i, %c3 = tf_executor.Merge %f, %t : !t
            %yes, %yes_index, %c4 = tf_executor.Merge %no_false, %no_inner : !t
            %y, %c5 = tf_executor.island(%c4) {
              %free = "tf.Neg"(%a) : (!t) -> !t
              tf_executor.yield %free : !t
            }
            %back, %token, %c6 = tf_executor.NextIteration.Source : !t
            %entered, %c7 = tf_executor.Enter %a frame "loop" : !t
            %state, %j, %c8 = tf_executor.Merge %entered, %back : !t
            %done, %more, %c9 = tf_executor.Switch %state, %s : !t
            tf_executor.NextIteration.Sink [%token] %more : !t
            %yes_exit, %c10 = tf_executor.Exit %done : !t
            tf_executor.fetch
          }
          return
        }
        """);
  }
}
