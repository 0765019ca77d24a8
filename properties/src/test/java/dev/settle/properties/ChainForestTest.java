package dev.settle.properties;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Chain;
import dev.settle.dataflow.ChainForest;
import dev.settle.dataflow.Solution;
import dev.settle.dataflow.Solver;
import dev.settle.dataflow.analyses.Analyses;
import dev.settle.graph.Value;
import dev.settle.properties.generators.Program;
import dev.settle.properties.generators.Programs;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

/** The search with the flow from all origins finds what a search back from each value does. */
class ChainForestTest {
  @Provide
  Arbitrary<Program> programs() {
    return Programs.standard().arbitrary();
  }

  @Provide
  Arbitrary<String> analyses() {
    return Arbitraries.of(Analyses.names());
  }

  @Law(value = "a value's chains in the forest are the first that why gives", tries = 200)
  void theForestHasTheFirstChainsOfWhy(
      @ForAll("programs") Program program,
      @ForAll("analyses") String name,
      @ForAll @IntRange(max = 1) int context,
      @ForAll @IntRange(min = 1, max = 4) int needed) {
    Analysis<?> analysis = Analyses.named(name).orElseThrow();
    compare(new Solver().withContext(context).solve(program.build(), analysis), analysis, needed);
  }

  private static <T> void compare(Solution solution, Analysis<T> analysis, int needed) {
    ChainForest<T> forest = solution.whyAll(analysis, needed, 2).orElseThrow();
    for (Value value : solution.graph().values()) {
      List<Chain<T>> all = solution.why(analysis, value);
      ChainForest.Chains<T> first = forest.of(value);
      assertEquals(
          all.stream().limit(first.ends().size()).map(Chain::steps).toList(),
          first.ends().stream().map(ChainForest.Node::steps).toList(),
          value.toString());
      if (!first.isCut()) {
        assertEquals(all.isEmpty(), first.ends().isEmpty(), value.toString());
      }
    }
  }
}
