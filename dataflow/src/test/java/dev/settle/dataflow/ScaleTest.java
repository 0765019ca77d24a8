package dev.settle.dataflow;

import static dev.settle.dataflow.analyses.DeviceAnalyses.CONSUMERS;
import static dev.settle.dataflow.analyses.DeviceAnalyses.DEMAND;
import static dev.settle.dataflow.analyses.DeviceAnalyses.LOCATION;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.dataflow.analyses.Constants;
import dev.settle.graph.Builder;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Types;
import dev.settle.graph.Value;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Graphs that would overflow the stack of a solver that recurses, or stall a quadratic one. */
@Tag("large")
class ScaleTest {
  private final OpGraph graph = new OpGraph();
  private final Builder main = Builder.function(graph, "main");
  private final Value source = main.op("t.op").on("A").value();

  private static Value chain(Builder builder, Value start, int length) {
    Value value = start;
    for (int i = 0; i < length; i++) {
      value = builder.op("t.op", value).value();
    }
    return value;
  }

  private Solution solveUpTo(Value end, Analysis<?>... more) {
    main.returns(main.op("t.op", end).on("B").value());
    Solution solution = new Solver().solve(graph, more);
    assertEquals("A", Example.show(solution, LOCATION, List.of(end)));
    assertEquals("B", Example.show(solution, DEMAND, List.of(source)));
    return solution;
  }

  @Test
  void aChainOfAMillionOpsTakesOneVisitEach() {
    Value end = chain(main, source, 1_000_000);
    Solution solution = solveUpTo(end, LOCATION, DEMAND);

    assertEquals(2 * 1_000_002, solution.visits());
  }

  @Test
  void aLongCycleTakesAFewSweepsAndCanBeExplained() {
    Value end = chain(main, source, 50_000);
    Op first = source.uses().get(0).user();
    first.setOperands(List.of(source, end));
    Solution solution = solveUpTo(end, LOCATION, DEMAND);

    assertTrue(solution.visits() < 200_000, solution.visits() + " visits");
    assertEquals(50_001, solution.why(LOCATION, end).get(0).steps().size());
  }

  @Test
  void regionsNestDeeply() {
    Op outer = main.op("scf.execute_region").build(Builder.TENSOR);
    Builder body = Builder.atEnd(outer.addRegion().addBlock());
    for (int depth = 0; depth < 10_000; depth++) {
      Op inner = body.op("scf.execute_region").build(Builder.TENSOR);
      body.op("scf.yield", inner.result(0)).build();
      body = Builder.atEnd(inner.addRegion().addBlock());
    }
    body.op("scf.yield", source).build();

    solveUpTo(outer.result(0), LOCATION, DEMAND, Constants.ANALYSIS);
  }

  @Test
  void callsNestDeeply() {
    for (int depth = 0; depth <= 10_000; depth++) {
      Builder function = Builder.privateFunction(graph, "f" + depth, Builder.TENSOR);
      Value argument = function.argument(0);
      function.returns(depth == 0 ? argument : function.call("f" + (depth - 1), argument).value());
    }

    solveUpTo(main.call("f10000", source).value(), LOCATION, DEMAND, Constants.ANALYSIS);
  }

  @Test
  void anOpWithManyOperandsAndManyResultsStaysLinear() {
    int width = 50_000;
    Op wide =
        main.op("t.op", Collections.nCopies(width, source))
            .build(Collections.nCopies(width, Types.F32));
    Solution solution = solveUpTo(wide.result(width - 1), LOCATION, DEMAND);

    assertTrue(solution.visits() < 3L * width, solution.visits() + " visits");
  }

  @Test
  void severalThreadsSolveOneGraphAtOnce() throws InterruptedException, ExecutionException {
    Value end = chain(main, source, 20_000);
    source.uses().get(0).user().setOperands(List.of(source, end));
    main.returns(main.op("t.op", end).on("B").value());
    int threads = 4;
    CyclicBarrier start = new CyclicBarrier(threads);
    Callable<String> solve =
        () -> {
          start.await();
          Solution solution = new Solver().solve(graph, LOCATION, CONSUMERS, Constants.ANALYSIS);
          return Example.show(solution, LOCATION, List.of(end))
              + Example.show(solution, CONSUMERS, List.of(source));
        };
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    try {
      for (Future<String> answer : pool.invokeAll(Collections.nCopies(threads, solve))) {
        assertEquals("AB", answer.get());
      }
    } finally {
      pool.shutdown();
    }
  }
}
