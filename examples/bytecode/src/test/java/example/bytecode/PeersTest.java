package example.bytecode;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.dataflow.GraphSolution;
import dev.settle.dataflow.ListedGraph;
import dev.settle.dataflow.Solver;
import dev.settle.lattice.Bits;
import java.io.IOException;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** The two sides of each benchmark give the same answers. */
class PeersTest {
  private static final String CLASSES = "jrt:/java.base/java/io";

  @Test
  void blocksGiveTheFramesOfAsm() throws IOException {
    assertEquals(0, Benchmark.differingFrames(ClassFiles.read(CLASSES)));
  }

  @Test
  void matchedCallsGiveTheNullsOfHeros() throws IOException {
    ListedGraph<Instruction, Edge> graph = ControlFlow.of(new Hierarchy(ClassFiles.read(CLASSES)));
    GraphSolution<Instruction, Bits> ours =
        new Solver().withAllContexts().solve(graph, Nulls.ANALYSIS);
    Function<Instruction, Bits> theirs = HerosNulls.solve(new HerosFlow(graph), 1);

    int slots = 0;
    for (Instruction instruction : graph.vertices()) {
      assertEquals(theirs.apply(instruction), ours.before(instruction), instruction::toString);
      slots += ours.before(instruction).size();
    }
    assertTrue(slots > 1_000);
  }
}
