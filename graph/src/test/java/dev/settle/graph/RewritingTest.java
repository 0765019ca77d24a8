package dev.settle.graph;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotSame;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.graph.dialect.tensorflow.TfDeviceDialect;
import dev.settle.graph.mlir.MlirPrinter;
import dev.settle.graph.mlir.MlirReader;
import dev.settle.graph.verify.Verifier;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

class RewritingTest {
  private final OpGraph graph =
      MlirReader.read(
          """
          func.func @main(%x: f32) -> f32 {
            %a = "tf.Abs"(%x) : (f32) -> f32
            %b = "tf.Identity"(%a) : (f32) -> f32
            %c = "tf.Mul"(%b, %a) : (f32, f32) -> f32
            return %c : f32
          }
          """);
  private final Func main = graph.function("main").orElseThrow();
  private final Op abs = main.entry().ops().get(0);
  private final Op identity = main.entry().ops().get(1);
  private final Op product = main.entry().ops().get(2);
  private final Op exit = main.entry().ops().get(3);

  @Test
  void setsAnArgumentsAttribute() {
    main.setArgumentAttribute(0, "t.mark", Attribute.of(true));
    assertTrue(MlirPrinter.print(graph).contains("@main(%x: f32 {t.mark = true})"));
  }

  @Test
  void removesIdentitiesAndWrapsTheRestInLaunches() {
    for (Op op : graph.ops()) {
      if (op.is("tf.Identity")) {
        op.replaceWith(op.operands());
      } else if (op.is("tf.Abs")) {
        Builder.before(op)
            .op("tf_device.launch")
            .on("/gpu:0")
            .around(List.of(op), "tf_device.return", op.results());
      }
    }
    Verifier.verify(graph);

    assertEquals(
        """
        module {
          func.func @main(%x: f32) -> f32 {
            %4 = "tf_device.launch"() <{device = "/gpu:0"}> ({
              %a = "tf.Abs"(%x) : (f32) -> f32
              tf_device.return %a : f32
            }) : () -> f32
            %c = "tf.Mul"(%4, %4) : (f32, f32) -> f32
            return %c : f32
          }
        }
        """,
        MlirPrinter.print(graph));
    assertTrue(identity.isErased());
  }

  @Test
  void listsUsesNewestFirst() {
    assertEquals(List.of(product.input(1), identity.input(0)), abs.result(0).uses());
  }

  @Test
  void replacesOnlyTheChosenUses() {
    Value x = main.arguments().get(0);

    abs.result(0).replaceUsesWith(x, use -> use.user() == product);

    assertEquals(List.of(identity.result(0), x), product.operands());
    assertEquals(List.of(identity.input(0)), abs.result(0).uses());
  }

  @Test
  void movesOps() {
    abs.moveAfter(product);
    assertEquals(List.of(identity, product, abs, exit), main.entry().ops());
    abs.moveBefore(identity);
    abs.moveBefore(abs);
    identity.moveAfter(abs);
    assertEquals(List.of(abs, identity, product, exit), main.entry().ops());
    assertEquals(Optional.empty(), abs.previous());
  }

  @Test
  void anEditThatIsRefusedChangesNothing() {
    String before = MlirPrinter.print(graph);
    Op stranger = Builder.function(new OpGraph(), "other").op("a.op").value().owner();

    assertThrows(IllegalStateException.class, abs::erase);
    assertThrows(IllegalArgumentException.class, () -> abs.replaceWith(List.of()));
    assertThrows(IllegalArgumentException.class, () -> main.op().moveBefore(abs));
    assertThrows(IllegalArgumentException.class, () -> stranger.moveBefore(abs));
    assertThrows(IllegalArgumentException.class, () -> abs.setOperands(stranger.results()));
    assertThrows(IllegalArgumentException.class, () -> abs.input(0).set(stranger.result(0)));

    assertEquals(before, MlirPrinter.print(graph));
  }

  @Test
  void erasingAnOpErasesAllInsideIt() {
    main.op().erase();

    assertTrue(abs.isErased());
    assertFalse(abs.result(0).hasUses());
    assertEquals(List.of(graph.module()), List.copyOf(graph.vertexSet()));
    assertEquals(Optional.empty(), graph.function("main"));
    assertThrows(IllegalArgumentException.class, () -> graph.body().append(abs));
  }

  @Test
  void copiesReadEachOtherAndWhatTheMapGives() {
    Value x = main.arguments().get(0);
    Map<Value, Value> values = new HashMap<>(Map.of(abs.result(0), x));

    List<Op> copies = Builder.before(exit).copy(List.of(identity, product), values);

    assertEquals(List.of(copies.get(0).result(0), x), copies.get(1).operands());
    assertSame(copies.get(1).result(0), values.get(product.result(0)));
    assertEquals(List.of(identity.result(0), abs.result(0)), product.operands());
    Verifier.verify(graph);
  }

  @Test
  void copiesBlocksAndLaterValuesIntoAnotherGraph() {
    OpGraph source =
        MlirReader.read(
            """
            func.func @f(%p: i1) -> i1 {
              cf.br ^define
            ^use:
              return %q : i1
            ^define:
              %q = arith.xori %p, %p : i1
              cf.cond_br %q, ^define, ^use
            }
            """);
    OpGraph target = new OpGraph();

    Builder.atEnd(target.body()).copy(source.body().ops(), new HashMap<>());

    Verifier.verify(target);
    assertEquals(MlirPrinter.print(source), MlirPrinter.print(target));
  }

  @Test
  void opsTakeTheDeviceOfTheLaunchThatTheyAreIn() {
    identity.setDevice("/cpu:0");
    Op launch =
        Builder.before(abs)
            .op(TfDeviceDialect.LAUNCH)
            .on("/gpu:0")
            .around(List.of(abs, identity), "tf_device.return", List.of());
    assertEquals(graph.deviceNames().canonicalSetOf("/device:GPU:0"), abs.devices());

    launch.setDevice("/gpu:1");
    assertEquals(graph.deviceNames().canonicalSetOf("/device:GPU:1"), abs.devices());
    assertEquals(graph.deviceNames().canonicalSetOf("/device:CPU:0"), identity.devices());

    assertEquals(Set.of(abs, identity, launch), Set.copyOf(placedBesidesTerminators()));

    abs.moveBefore(launch);
    assertTrue(abs.devices().isEmpty());
    assertEquals(List.of(identity, launch), placedBesidesTerminators());
  }

  @Test
  void anErasedOpIsNotPlaced() {
    Op placed = Builder.before(abs).op("tf.NoOp").on("/gpu:0").build();
    assertEquals(List.of(placed), graph.placedOps());

    placed.erase();
    assertEquals(List.of(), graph.placedOps());
  }

  private List<Op> placedBesidesTerminators() {
    return graph.placedOps().stream().filter(op -> !op.is("tf_device.return")).toList();
  }

  @Test
  void findsAFunctionByItsNewName() {
    main.op().setAttribute(Func.SYMBOL_NAME, Text.of("renamed"));

    assertEquals(Optional.empty(), graph.function("main"));
    assertEquals(Optional.of(main), graph.function("renamed"));
  }

  @Test
  void keepsACacheUntilAnEditOutdatesIt() {
    OpGraph.Cache first = cache();
    abs.setDevice("/gpu:0");
    assertSame(first, cache());

    abs.setAttribute("watched", Attribute.Unit.PRESENT);
    OpGraph.Cache second = cache();
    assertNotSame(first, second);

    identity.replaceWith(identity.operands());
    assertNotSame(second, cache());
  }

  private OpGraph.Cache cache() {
    return graph.cached(Watcher.class, Watcher.class, Watcher::new);
  }

  private static final class Watcher implements OpGraph.Cache {
    @Override
    public boolean isOutdatedBy(Op op, String attribute, Attributes before) {
      return attribute.equals("watched");
    }
  }
}
