package dev.settle.graph.flow;

import static dev.settle.graph.flow.Described.assertFlow;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.settle.graph.Block;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.mlir.MlirReader;
import java.util.List;
import org.junit.jupiter.api.Test;

/** {@link Described#assertFlow} says what the texts may use. */
class CoreFlowsTest {
  @Test
  void aCallEntersItsCalleeAndComesBack() {
    assertFlow("%r = func.call @f(%a) : (i32) -> i32", "enter @f: %a>%fx", "leave: %fy>%r");
  }

  @Test
  void nothingFlowsThroughADeclarationOrAnUnknownOp() {
    assertFlow("%r = func.call @declared(%a) : (i32) -> i32");
    assertFlow("%r = \"my.op\"(%a) ({ \"my.yield\"(%a) : (i32) -> () }) : (i32) -> i32");
  }

  @Test
  void branchesPassEachBlockItsOwnOperands() {
    assertFlow("cf.br ^one(%a : i32) ^one(%x: i32):", "enter block 1: %a>%x");
    assertFlow(
        "cf.cond_br %p, ^one(%a : i32), ^two(%b : i32) ^one(%x: i32): return ^two(%y: i32):",
        "enter block 1 if %p not in [0]: %a>%x", "enter block 2 if %p in [0]: %b>%y");
  }

  @Test
  void twoWaysToOneBlockMakeOneEdge() {
    assertFlow(
        "cf.cond_br %p, ^one(%a : i32), ^one(%b : i32) ^one(%x: i32):",
        "enter block 1 if %p not in []: %a>%x %b>%x");
    assertFlow(
        """
        cf.switch %a : i32, [default: ^one, 5: ^two(%a : i32), -1: ^two(%b : i32), 9: ^one]
        ^one: return
        ^two(%y: i32):
        """,
        "enter block 1 if %a not in [5, -1]:", "enter block 2 if %a in [-1, 5]: %a>%y %b>%y");
  }

  @Test
  void aPlainRegionRunsOnce() {
    assertFlow(
        "%r = scf.execute_region -> i32 { scf.yield %a : i32 }", "enter region 0:", "leave: %a>%r");
  }

  @Test
  void anIfRunsOneRegion() {
    assertFlow(
        "%r = scf.if %p -> i32 { scf.yield %a : i32 } else { scf.yield %b : i32 }",
        "enter region 0 if %p not in [0]:",
        "leave: %a>%r",
        "enter region 1 if %p in [0]:",
        "leave: %b>%r");
    assertFlow("scf.if %p {}", "enter region 0 if %p not in [0]:", "leave:", "leave if %p in [0]:");
  }

  @Test
  void anIndexSwitchHasItsDefaultFirst() {
    assertFlow(
        """
        %r = scf.index_switch %n -> i32
        case 3 { scf.yield %a : i32 }
        default { scf.yield %b : i32 }
        """,
        "enter region 0 if %n not in [3]:",
        "leave: %b>%r",
        "enter region 1 if %n in [3]:",
        "leave: %a>%r");
  }

  @Test
  void aRegionMayLeaveFromSeveralBlocks() {
    assertFlow(
        """
        %r = scf.execute_region -> i32 {
          cf.cond_br %p, ^one, ^two
        ^one: scf.yield %a : i32
        ^two: scf.yield %b : i32
        }
        """,
        "enter region 0:", "leave: %a>%r", "leave: %b>%r");
  }

  @Test
  void aForLoopMayRunAnyNumberOfTimes() {
    assertFlow(
        "%r = scf.for %i = %n to %n step %n iter_args(%x = %a) -> i32 { scf.yield %b : i32 }",
        "enter region 0: %a>%x", "leave: %a>%r", "enter region 0: %b>%x", "leave: %b>%r");
  }

  @Test
  void aWhileLoopLeavesOnlyFromItsCondition() {
    assertFlow(
        """
        %r = scf.while (%x = %a) : (i32) -> i32 { scf.condition(%p) %b : i32 } do {
        ^body(%y: i32): scf.yield %y : i32
        }
        """,
        "enter region 0: %a>%x",
        "enter region 1 if %p not in [0]: %b>%y",
        "leave if %p in [0]: %b>%r",
        "enter region 0: %y>%x");
  }

  @Test
  void usersAddTheFlowOfTheirOwnOps() {
    OpGraph graph =
        MlirReader.read(
            """
            %a = "my.source"() : () -> i32
            %r = "my.repeat"(%a) ({ ^body(%x: i32): "my.yield"(%x) : (i32) -> () }) : (i32) -> i32
            """);
    FlowTable.of(graph)
        .put(
            "my.repeat",
            (op, edges) -> {
              Block body = op.region(0).entry();
              edges.enter(op, body, Guard.ALWAYS).carry(op.inputs(), body.arguments());
              for (Op exit : op.region(0).exits()) {
                edges.enter(exit, body, Guard.ALWAYS).carry(exit.inputs(), body.arguments());
                edges.leave(exit, Guard.ALWAYS).carry(exit.inputs(), op.results());
              }
            });

    assertEquals(
        List.of("enter region 0: %a>%x", "enter region 0: %x>%x", "leave: %x>%r"),
        Described.flowOf(graph.body().last().orElseThrow()));
  }

  @Test
  void aCallFindsTheFunctionOfTheNearestModuleOfAnyDialect() {
    OpGraph graph =
        MlirReader.read(
            """
            func.func @f(%outer: i32) { return }
            "gpu.module"() <{sym_name = "kernels"}> ({
              func.func @f(%inner: i1) { return }
              func.func @g(%p: i1) { call @f(%p) : (i1) -> () return }
            }) : () -> ()
            """);
    Op call = graph.ops().stream().filter(op -> op.is("func.call")).findFirst().orElseThrow();

    assertEquals(List.of("enter @f: %p>%inner", "leave:"), Described.flowOf(call));
  }
}
