package dev.settle.toy;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.graph.Attribute;
import dev.settle.graph.Builder;
import dev.settle.graph.Dialects;
import dev.settle.graph.Func;
import dev.settle.graph.InputException;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Trait;
import dev.settle.graph.Type;
import dev.settle.graph.dialect.Dialect;
import dev.settle.graph.flow.CallGraph;
import dev.settle.graph.flow.Described;
import dev.settle.graph.flow.EffectTable;
import dev.settle.graph.flow.Effects;
import dev.settle.graph.flow.FlowTable;
import dev.settle.graph.flow.Flows;
import dev.settle.graph.fold.Fold;
import dev.settle.graph.fold.Folds;
import dev.settle.graph.fold.Width;
import dev.settle.graph.mlir.MlirPrinter;
import dev.settle.graph.mlir.MlirReader;
import dev.settle.lattice.Flat;
import dev.settle.lattice.Interval;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ToyDialectTest {
  private static final String PROGRAM =
      """
      toy.func private @twice(%x: i32) -> i32 {
        %y = arith.addi %x, %x : i32
        toy.return %y : i32
      }
      toy.func @main(%a: i32) -> i32 {
        %r = toy.repeat %s = %a : i32 {
          %t = "toy.call"(%s) {callee = @twice} : (i32) -> i32
          toy.next %t : i32
        }
        toy.return %r : i32
      }
      """;

  private static Op first(OpGraph graph, String name) {
    return graph.ops().stream().filter(op -> op.is(name)).findFirst().orElseThrow();
  }

  @Test
  void aProvidedDialectReadsAndPrintsItsForms() {
    OpGraph graph = MlirReader.read(PROGRAM);
    String text = "module {\n" + PROGRAM.indent(2) + "}\n";
    assertEquals(text, MlirPrinter.print(graph));
    String generic = MlirPrinter.print(graph, MlirPrinter.Option.GENERIC);
    assertTrue(generic.contains("\"toy.repeat\"(%a)"), generic);
    assertEquals(text, MlirPrinter.print(MlirReader.read(generic)));
  }

  @Test
  void itsFunctionsAndCallsAreLikeAnyOthers() {
    Dialects dialects = Dialects.installed().with(new ToyDialect());
    OpGraph graph = MlirReader.read(PROGRAM, dialects);

    assertEquals(List.of("twice", "main"), graph.functions().stream().map(Func::name).toList());
    Func twice = graph.function("twice").orElseThrow();
    assertFalse(twice.isPublic());
    assertEquals(List.of(first(graph, "toy.return")), twice.returns());
    assertTrue(CallGraph.of(graph).containsEdge(graph.function("main").orElseThrow(), twice));
  }

  @Test
  void itGivesFolds() {
    OpGraph graph =
        MlirReader.read(
            """
            %x = "some.op"() : () -> i8
            %sum = "toy.add"(%x, %x) : (i8, i8) -> i8
            %ones = "toy.ones"(%x) : (i8) -> i8
            """);
    Op sum = first(graph, "toy.add");
    Op ones = first(graph, "toy.ones");
    Type type = sum.result(0).type();
    Flat<Attribute> minusTwo = Flat.of(Attribute.of(-2, type));
    Fold add = Folds.of(sum).orElseThrow();
    assertEquals(Flat.of(Attribute.of(-4, type)), add.constant(sum.result(0), i -> minusTwo));
    assertEquals(
        new Interval(2, 6), add.range(sum.result(0), new Width(8), i -> new Interval(1, 3)));
    Fold count = Folds.of(ones).orElseThrow();
    assertEquals(Flat.of(Attribute.of(7, type)), count.constant(ones.result(0), i -> minusTwo));
    assertEquals(Flat.top(), count.constant(ones.result(0), i -> Flat.top()));
    assertEquals(Flat.bottom(), count.constant(ones.result(0), i -> Flat.bottom()));
  }

  @Test
  void itGivesFlowAndEffectsUnlessTheGraphHasItsOwn() {
    OpGraph graph = MlirReader.read(PROGRAM);
    Op loop = first(graph, "toy.repeat");
    assertEquals(
        List.of("enter region 0: %a>%s", "enter region 0: %t>%s", "leave: %t>%r"),
        Described.flowOf(loop));
    assertEquals(Effects.NONE, Effects.of(loop));
    assertEquals(Effects.UNKNOWN, Effects.of(first(graph, "toy.call")));

    FlowTable.of(graph).put("toy.repeat", Flows.PASS);
    EffectTable.of(graph).put("toy.repeat", Effects.WRITE);
    assertEquals(List.of("leave: %a>%r"), Described.flowOf(loop));
    assertEquals(Effects.WRITE, Effects.of(loop));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "toy.next %t | toy.return %t | 'toy.return' op must be directly in a function",
        "toy.return %y : i32 | toy.return | has the wrong number of returned values: 0, not 1",
        "= @twice | = @thrice | names the function @thrice, which is not defined",
        "%s = %a | %s %a | <text>:6:22: expected '='",
        "toy.next %t | toy.call %t | cannot read the custom form of 'toy.call'"
      })
  void itsRulesAndFormsRefuseBadText(String good, String bad, String problem) {
    String text = PROGRAM.replace(good, bad);
    String message =
        String.valueOf(
            assertThrows(InputException.class, () -> MlirReader.read(text)).getMessage());
    assertTrue(message.contains(problem), message);
  }

  @Test
  void aGivenDialectServesOneGraphAndReplacesAnInstalledOne() {
    Dialect empty =
        new Dialect() {
          @Override
          public String namespace() {
            return "arith";
          }

          @Override
          public boolean defines(String opName) {
            return opName.equals("arith.other");
          }
        };
    OpGraph graph = new OpGraph(Dialects.installed().with(empty));
    assertSame(
        empty, Dialect.of(Builder.atEnd(graph.body()).op("arith.other").build()).orElseThrow());
    assertFalse(graph.kind("arith.constant").isRegistered());
    assertTrue(new OpGraph().kind("arith.constant").has(Trait.CONSTANT));
    assertFalse(new OpGraph().kind("arith.other").isRegistered());
  }
}
