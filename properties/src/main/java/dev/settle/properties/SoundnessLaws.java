package dev.settle.properties;

import dev.settle.graph.OpGraph;
import dev.settle.graph.Value;
import dev.settle.properties.generators.Program;
import dev.settle.properties.generators.Programs;
import dev.settle.properties.trials.Configuration;
import dev.settle.properties.trials.SoundnessTrial;
import java.util.Random;
import net.jqwik.api.ForAll;

/**
 * Checks an analysis against what programs really do, besides all of {@link AnalysisLaws}.
 *
 * @param <T> the type of a fact
 * @param <V> the type of what a value holds in a run
 */
public interface SoundnessLaws<T, V> extends AnalysisLaws<T>, OnRuns {
  /** Returns the concrete semantics. It must know the ops of {@link #runnablePrograms}. */
  Semantics<V> semantics();

  /** Returns whether {@code fact} allows {@code value} to hold {@code held}. */
  boolean covers(T fact, Value value, V held);

  /**
   * Returns the graphs to run. By default they are those that the other laws try, except that the
   * {@link Interpreter} gets, of the standard programs, only those on integers.
   */
  @Override
  default Programs runnablePrograms() {
    boolean isBeyondIt = semantics() instanceof Interpreter && programs() == Programs.standard();
    return isBeyondIt ? Programs.arithmetic().withUnknownFlow() : programs();
  }

  @Law(
      value = "the analysis is sound: each value seen in a run is covered by its fact",
      tries = 400)
  default void factsCoverEveryRun(
      @ForAll("anyRunnableProgram") Program program,
      @ForAll("anyConfiguration") Configuration configuration) {
    OpGraph graph = program.build();
    SoundnessTrial<T, V> trial =
        new SoundnessTrial<>(analysisOf(graph), graph, configuration, this::covers);
    Random random = program.inputs();
    for (int run = 0; run < 4; run++) {
      semantics().run(graph, random, trial::requireCovered, trial::requireCoveredAt);
    }
  }
}
