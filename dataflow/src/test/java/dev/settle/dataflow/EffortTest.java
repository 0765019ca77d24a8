package dev.settle.dataflow;

import static dev.settle.dataflow.analyses.DeviceAnalyses.LOCATION;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotSame;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.dataflow.analyses.Constants;
import dev.settle.dataflow.index.Index;
import dev.settle.graph.Attribute;
import dev.settle.graph.Builder;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Types;
import dev.settle.graph.Value;
import dev.settle.graph.algo.IntGraph;
import java.util.Collections;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a solve or an update may skip, and where it can be stopped. */
class EffortTest {
  private static final int MANY = 50;

  private final Example loop =
      Example.of(
          """
          func.func @main(%go: i1) {
            %start = "t.op"() {device = "A"} : () -> i32
            cf.br ^loop(%start : i32)
          ^loop(%i: i32):
            %next = "t.op"(%i) : (i32) -> i32
            cf.cond_br %go, ^loop(%next : i32), ^exit
          ^exit:
            %end = "t.op"(%next) : (i32) -> i32
            return
          }
          """);

  @Test
  void anUpdateStopsAtACycleThatComesOutAsItWas() {
    for (int i = 0; i < MANY; i++) {
      Builder.before(loop.op("%end")).op("t.op", loop.value("%next")).value(Types.I32);
    }
    Solution solution = new Solver().solve(loop.graph(), LOCATION);

    solution.update(() -> loop.op("%start").setAttribute("note", Attribute.of(true)));
    assertTrue(solution.visits() < 10, solution.visits() + " visits");

    solution.update(() -> loop.op("%start").setDevice("B"));
    assertTrue(solution.visits() > MANY, solution.visits() + " visits");
  }

  @Test
  void anUpdateInsideACycleStaysLocalAmongMembersThatWereVisitedOnce() {
    Op first = insertBeforeNext();
    Op second = insertBeforeNext();
    insertBeforeNext().setDevice("A");
    for (int i = 0; i < MANY; i++) {
      insertBeforeNext();
    }
    Solution solution = new Solver().solve(loop.graph(), LOCATION);

    solution.update(() -> first.setDevice("B"));
    assertEquals(first.devices(), solution.get(LOCATION, second.result(0)));
    assertTrue(solution.visits() < 10, solution.visits() + " visits");

    solution.update(() -> loop.op("%next").setDevice("B"));
    assertEquals(2, solution.get(LOCATION, loop.value("%i")).size());
  }

  private Op insertBeforeNext() {
    Op next = loop.op("%next");
    Value added = Builder.before(next).op("t.op", next.operand(0)).value(Types.I32);
    next.input(0).set(added);
    return added.owner();
  }

  @Test
  void aChainThatWasBuiltFromItsEndIsNotTakenForACycle() {
    Op reader = loop.op("%end");
    for (int i = 0; i < MANY; i++) {
      Value added = Builder.before(reader).op("t.op", reader.operand(0)).value(Types.I32);
      reader.input(0).set(added);
      reader = added.owner();
    }
    Solution solution = new Solver().solve(loop.graph(), LOCATION);

    solution.update(() -> Builder.before(loop.op("%end")).op("t.op").value(Types.I32));

    assertTrue(solution.visits() < 20, solution.visits() + " visits");
  }

  @Test
  void visitsOnACycleAreCounted() {
    // Each of the five values once, and then the head once more to see that it has settled.
    assertEquals(6, new Solver().solve(loop.graph(), LOCATION).visits());
  }

  @Test
  void theIndexIsKeptUntilFlowMayHaveChanged() {
    Index.Key key = new Index.Key(0, false, false, false);
    Index index = Index.of(loop.graph(), key);
    Op branch = loop.op("%start").next().orElseThrow();

    loop.op("%start").setAttribute("note", Attribute.of(true));
    branch.setDevice("B");
    assertSame(index, Index.of(loop.graph(), key));

    branch.setAttribute("note", Attribute.of(true));
    assertNotSame(index, Index.of(loop.graph(), key));
  }

  @Test
  void anInterruptStopsWorkOnAGraphThatHasItsIndex() {
    Example line = Example.of("%only = \"t.op\"() {device = \"A\"} : () -> i32");
    Solution solution = new Solver().solve(line.graph(), LOCATION);

    expectInterrupt(() -> new Solver().solve(line.graph(), LOCATION));
    expectInterrupt(() -> solution.why(LOCATION, line.value("%only")));
    expectInterrupt(() -> solution.update(() -> line.op("%only").setDevice("B")));
  }

  private static void expectInterrupt(Executable work) {
    Thread.currentThread().interrupt();
    try {
      assertEquals(
          SolverException.Kind.INTERRUPTED, assertThrows(SolverException.class, work).kind());
    } finally {
      assertTrue(Thread.interrupted(), "the flag stays set");
    }
  }

  @Test
  void visitsThatDecideBranchesAreCountedToo() {
    assertTrue(new Solver().solve(loop.graph(), Constants.ANALYSIS).visits() > 6);
  }

  @Test
  void eachSetOfOptionsHasAnIndexOfItsOwn() {
    Index plain = Index.of(loop.graph(), new Index.Key(0, false, false, false));

    assertSame(plain, Index.of(loop.graph(), new Index.Key(0, false, false, false)));
    assertNotSame(plain, Index.of(loop.graph(), new Index.Key(1, false, false, false)));
    assertNotSame(plain, Index.of(loop.graph(), new Index.Key(0, true, false, false)));
    assertNotSame(plain, Index.of(loop.graph(), new Index.Key(0, false, true, false)));
  }

  @Test
  void anInterruptStopsTheBuildingOfAnIndex() {
    expectInterrupt(() -> Index.of(loop.graph(), new Index.Key(0, false, false, false)));
  }

  @ParameterizedTest
  @CsvSource({"8, 9, 72", "9, 8, 72", "9, 9, 18", "100, 100, 200"})
  void aWideOpHasTheSumAndNotTheProductOfItsPortsInDependencies(
      int operands, int results, int expected) {
    OpGraph graph = new OpGraph();
    Builder main = Builder.function(graph, "main", Builder.TENSOR);
    main.op("t.op", Collections.nCopies(operands, main.argument(0)))
        .build(Collections.nCopies(results, Builder.TENSOR));
    main.returns();

    IntGraph inputs =
        Index.of(graph, new Index.Key(0, false, false, false)).terms(Direction.FORWARD).inputs();

    assertEquals(expected, inputs.end(inputs.size() - 1));
  }
}
