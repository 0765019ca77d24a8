package dev.settle.dataflow.analyses;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.settle.dataflow.Example;
import dev.settle.dataflow.Solution;
import dev.settle.dataflow.Solver;
import dev.settle.graph.Attribute;
import dev.settle.graph.Types;
import dev.settle.graph.flow.CallGraph;
import dev.settle.graph.flow.Effects;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the analyses find in LLVM's dialect. */
class LlvmAnalysesTest {
  private static final String VARIES = "-";

  private static Example inFunction(String body) {
    return Example.of(
        """
        llvm.func @main(%any: i8, %p: !llvm.ptr) {
          %zero = llvm.mlir.zero : i8
          %three = llvm.mlir.constant(3 : index) : i8
          %minus = llvm.mlir.constant(-100 : i8) : i8
          %undef = llvm.mlir.undef : i8
          %poison = llvm.mlir.poison : i8
          %blank = llvm.mlir.poison : !llvm.struct<(i8, i8)>
        """
            + body
            + "\nllvm.return\n}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          llvm.add %minus, %minus : i8 | 56 : i8
          llvm.sub %zero, %three : i8 | -3 : i8
          llvm.sdiv %minus, %three : i8 | -33 : i8
          llvm.udiv %minus, %three : i8 | 52 : i8
          llvm.srem %minus, %three : i8 | -1 : i8
          llvm.urem %minus, %three : i8 | 0 : i8
          llvm.ashr %minus, %three : i8 | -13 : i8
          llvm.lshr %minus, %three : i8 | 19 : i8
          llvm.zext %minus : i8 to i32 | 156 : i32
          llvm.sext %minus : i8 to i32 | -100 : i32
          llvm.sitofp %three : i8 to f32 | 3.000000e+00 : f32
          llvm.icmp "ult" %minus, %three : i8 | false
          llvm.icmp "slt" %minus, %three : i8 | true
          llvm.intr.umin(%minus, %three) : (i8, i8) -> i8 | 3 : i8
          llvm.intr.smin(%minus, %three) : (i8, i8) -> i8 | -100 : i8
          "llvm.intr.abs"(%minus) <{is_int_min_poison = true}> : (i8) -> i8 | 100 : i8
          llvm.freeze %three : i8 | 3 : i8
          llvm.mlir.constant(dense<2> : vector<2xindex>) : vector<2xi64> | dense<2> : vector<2xi64>
          llvm.mlir.constant(true) : i8 | -
          llvm.sdiv %three, %zero : i8 | -
          llvm.shl %three, %minus : i8 | -
          llvm.add %undef, %three : i8 | -
          llvm.freeze %poison : i8 | -
          """)
  void constants(String op, String expected) {
    assertEquals(expected, inFunction("%r = " + op).facts(Constants.ANALYSIS, "%r"));
  }

  @Test
  void aBitcastToOtherElementsIsNotElementwise() {
    Example example =
        inFunction(
            """
            %ones = llvm.mlir.constant(dense<1> : vector<2xi8>) : vector<2xi8>
            %r = llvm.bitcast %ones : vector<2xi8> to i16""");
    assertEquals(VARIES, example.facts(Constants.ANALYSIS, "%r"));
  }

  @Test
  void aFrozenValueLosesTheBoundThatAFlagPromised() {
    Example example =
        inFunction(
            """
            %sum = llvm.add %any, %three overflow<nsw> : i8
            %frozen = llvm.freeze %sum : i8""");
    assertEquals("[-125, 127] | [-128, 127]", example.facts(Ranges.ANALYSIS, "%sum", "%frozen"));
  }

  @Test
  void aMemberIsWhatWasLastInsertedThere() {
    Example example =
        inFunction(
            """
            %a = llvm.insertvalue %three, %blank[0] : !llvm.struct<(i8, i8)>
            %b = llvm.insertvalue %minus, %a[1] : !llvm.struct<(i8, i8)>
            %c = llvm.insertvalue %any, %b[1] : !llvm.struct<(i8, i8)>
            %first = llvm.extractvalue %c[0] : !llvm.struct<(i8, i8)>
            %second = llvm.extractvalue %c[1] : !llvm.struct<(i8, i8)>""");
    Solution solution = new Solver().solve(example.graph(), Constants.ANALYSIS);
    assertEquals("3 : i8 | -", example.facts(solution, Constants.ANALYSIS, "%first", "%second"));

    solution.update(() -> example.op("%three").setAttribute("value", Attribute.of(4, Types.I64)));
    assertEquals("4 : i8", example.facts(solution, Constants.ANALYSIS, "%first"));

    Attribute first = example.op("%a").attributes().get("position").orElseThrow();
    solution.update(() -> example.op("%b").setAttribute("position", first));
    assertEquals("-100 : i8", example.facts(solution, Constants.ANALYSIS, "%first"));

    solution.update(() -> example.op("%b").input(1).set(example.value("%zero")));
    assertEquals("0 : i8", example.facts(solution, Constants.ANALYSIS, "%first"));

    solution.update(() -> example.op("%c").input(0).set(example.value("%blank")));
    assertEquals(VARIES, example.facts(solution, Constants.ANALYSIS, "%first"));
  }

  @Test
  void onlyTheMembersThatAreReadAreLive() {
    Example example =
        inFunction(
            """
            %outer = llvm.mlir.undef : !llvm.array<1 x struct<(i8, i8)>>
            %a = llvm.insertvalue %three, %blank[0] : !llvm.struct<(i8, i8)>
            %b = llvm.insertvalue %a, %outer[0] : !llvm.array<1 x struct<(i8, i8)>>
            %c = llvm.insertvalue %minus, %b[0, 1] : !llvm.array<1 x struct<(i8, i8)>>
            %inner = llvm.extractvalue %c[0] : !llvm.array<1 x struct<(i8, i8)>>
            %read = llvm.extractvalue %inner[0] : !llvm.struct<(i8, i8)>
            llvm.store %read, %p : i8, !llvm.ptr""");
    assertEquals("3 : i8", example.facts(Constants.ANALYSIS, "%read"));
    assertEquals("live | -", example.facts(Liveness.ANALYSIS, "%three", "%minus"));
  }

  @Test
  void aComparisonBoundsALoopsCounter() {
    Example example =
        inFunction(
            """
              %one = llvm.mlir.constant(1 : i8) : i8
              llvm.br ^head(%zero : i8)
            ^head(%i: i8):
              %more = llvm.icmp "slt" %i, %three : i8
              llvm.cond_br %more, ^body, ^end
            ^body:
              %next = llvm.add %i, %one : i8
              llvm.br ^head(%next : i8)
            ^end:""");
    assertEquals("[0, 3] | [1, 3]", example.facts(Ranges.ANALYSIS, "%i", "%next"));
  }

  @Test
  void aSwitchTakesOneCaseAndAnIndirectBranchAny() {
    Example example =
        inFunction(
            """
              llvm.switch %minus : i8, ^other(%zero : i8) [3: ^other(%any : i8), 156: ^hit(%three : i8)]
            ^other(%o: i8):
              llvm.unreachable
            ^hit(%h: i8):
              llvm.indirectbr %p : !llvm.ptr, [^left(%h : i8), ^right(%minus : i8)]
            ^left(%l: i8):
              llvm.unreachable
            ^right(%r: i8):""");
    assertEquals("dead | 3 : i8 | -100 : i8", example.facts(Constants.ANALYSIS, "%o", "%l", "%r"));
  }

  @ParameterizedTest
  @CsvSource({
    "internal, 7 : i32 | 1 : i32",
    "private, 7 : i32 | 1 : i32",
    "external, - | 1 : i32",
    "linkonce_odr, - | 1 : i32",
    "weak, - | -",
    "linkonce, - | -"
  })
  void linkageSaysWhoMayCallOrReplaceAFunction(String linkage, String expected) {
    Example example =
        Example.of(
            """
            llvm.func LINKAGE @one(%x: i32) -> i32 {
              %one = llvm.mlir.constant(1 : i32) : i32
              llvm.return %one : i32
            }
            llvm.func @main() -> i32 {
              %seven = llvm.mlir.constant(7 : i32) : i32
              %r = llvm.call @one(%seven) : (i32) -> i32
              llvm.return %r : i32
            }"""
                .replace("LINKAGE", linkage));
    assertEquals(expected, example.facts(Constants.ANALYSIS, "%x", "%r"));
  }

  private static final String CALLS =
      """
      llvm.func internal @personality(%state: i32) -> i32 {
        llvm.return %state : i32
      }
      llvm.func internal @taken(%t: i32) -> i32 {
        %five = llvm.mlir.constant(5 : i32) : i32
        llvm.return %five : i32
      }
      llvm.func internal @mayThrow(%m: i32) -> i32 {
        llvm.return %m : i32
      }
      llvm.func internal @variadic(%fixed: i32, ...) {
        llvm.return
      }
      llvm.func internal @unused(%u: i32) {
        llvm.return
      }
      llvm.func @main(%unknown: !llvm.ptr) -> i32 attributes {personality = @personality} {
        %two = llvm.mlir.constant(2 : i32) : i32
        %extra = llvm.mlir.constant(9 : i32) : i32
        %address = llvm.mlir.addressof @taken : !llvm.ptr
        %known = llvm.call %address(%two) : !llvm.ptr, (i32) -> i32
        %guessed = llvm.call %unknown(%two) : !llvm.ptr, (i32) -> i32
        llvm.call @variadic(%two, %extra) vararg(!llvm.func<void (i32, ...)>) : (i32, i32) -> ()
        %invoked = llvm.invoke @mayThrow(%two) to ^next(%known : i32) unwind ^pad : (i32) -> i32
      ^next(%passed: i32):
        llvm.return %invoked : i32
      ^pad:
        %caught = llvm.landingpad cleanup : i32
        llvm.resume %caught : i32
      }""";

  @Test
  void factsPassThroughEachKindOfCall() {
    Example example = Example.of(CALLS);
    assertEquals("5 : i32 | - | -", example.facts(Constants.ANALYSIS, "%known", "%guessed", "%t"));
    assertEquals(
        "2 : i32 | 5 : i32 | -",
        example.facts(Constants.ANALYSIS, "%invoked", "%passed", "%caught"));
    assertEquals("2 : i32 | - | dead", example.facts(Constants.ANALYSIS, "%fixed", "%state", "%u"));
    assertEquals("live | live", example.facts(Liveness.ANALYSIS, "%extra", "%caught"));
  }

  @Test
  void theCallGraphHasEachKindOfCall() {
    List<String> calls =
        CallGraph.of(Example.of(CALLS).graph()).edgeSet().stream()
            .map(call -> call.callee() + (call.isAssumed() ? "?" : ""))
            .toList();
    assertEquals(List.of("@taken", "@taken?", "@variadic", "@mayThrow"), calls);
  }

  @Test
  void anInitializerRunsAndItsResultIsNeeded() {
    Example example =
        Example.of(
            """
            llvm.mlir.global internal @g() : i32 {
              %two = llvm.mlir.constant(2 : i32) : i32
              %unused = llvm.add %two, %two : i32
              %square = llvm.mul %two, %two : i32
              llvm.return %square : i32
            }""");
    assertEquals("4 : i32", example.facts(Constants.ANALYSIS, "%square"));
    assertEquals("live | -", example.facts(Liveness.ANALYSIS, "%square", "%unused"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          llvm.load %p : !llvm.ptr -> i8 | READ
          llvm.load %p atomic unordered {alignment = 1} : !llvm.ptr -> i8 | READ
          llvm.load %p atomic acquire {alignment = 1} : !llvm.ptr -> i8 | UNKNOWN
          llvm.load volatile %p : !llvm.ptr -> i8 | UNKNOWN
          llvm.store %any, %p : i8, !llvm.ptr | WRITE
          llvm.atomicrmw add %p, %any monotonic : !llvm.ptr, i8 | UNKNOWN
          llvm.alloca %three x i8 : (i8) -> !llvm.ptr | ALLOCATE
          "llvm.intr.memset"(%p, %any, %any) <{isVolatile = false}> : (!llvm.ptr, i8, i8) -> () | WRITE
          "llvm.intr.memset"(%p, %any, %any) <{isVolatile = true}> : (!llvm.ptr, i8, i8) -> () | UNKNOWN
          llvm.inline_asm "bswap $0", "=r,r" %any : (i8) -> i8 | NONE
          llvm.inline_asm "", "~{memory}" : () -> () | UNKNOWN
          """)
  void effects(String text, Effects expected) {
    assertEquals(expected, Effects.of(inFunction(text).op("%blank").next().orElseThrow()));
  }

  @Test
  void aFunctionOfAnotherDialectMayReturnAndBranchAsLlvmDoes() {
    Example example =
        Example.of(
            """
            func.func private @two() -> i32 {
              %two = arith.constant 2 : i32
              "llvm.br"(%two)[^next] : (i32) -> ()
            ^next(%passed: i32):
              "llvm.return"(%passed) : (i32) -> ()
            }
            func.func @main() -> i32 {
              %r = call @two() : () -> i32
              return %r : i32
            }""");
    assertEquals("2 : i32", example.facts(Constants.ANALYSIS, "%r"));
  }
}
