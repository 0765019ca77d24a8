package dev.settle.properties;

import dev.settle.graph.OpGraph;
import dev.settle.properties.generators.Program;
import dev.settle.properties.trace.Moment;
import dev.settle.properties.trials.Configuration;
import dev.settle.properties.trials.DenseTrial;
import dev.settle.properties.trials.Evidence;
import java.util.Random;
import net.jqwik.api.ForAll;

/**
 * Checks a dense analysis against the traces of runs, besides all of {@link DenseAnalysisLaws}.
 * Calls are always followed, since a trace goes through them.
 *
 * @param <T> the type of a fact
 */
public interface DenseSoundnessLaws<T> extends DenseAnalysisLaws<T>, OnRuns {
  /** Returns the interpreter. It must know the ops of {@link #runnablePrograms}. */
  default Interpreter interpreter() {
    return new Interpreter();
  }

  /** Returns whether a fact allows what a run has done by a moment, or will do from it on. */
  boolean covers(T fact, Moment moment);

  @Law(
      value = "the analysis is sound: each moment of a run is covered by the fact there",
      tries = 150)
  default void factsCoverEveryRun(
      @ForAll("anyRunnableProgram") Program program,
      @ForAll("anyConfiguration") Configuration configuration) {
    OpGraph graph = program.build();
    DenseTrial<T> trial =
        new DenseTrial<>(analysisOf(graph), graph, configuration.followingCalls());
    Random random = program.inputs();
    Evidence.MOMENT.needed();
    for (int run = 0; run < 3; run++) {
      interpreter()
          .traces(graph, random)
          .forEach(trace -> trial.requireCovered(trace, this::covers));
    }
  }
}
