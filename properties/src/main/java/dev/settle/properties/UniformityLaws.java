package dev.settle.properties;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Solution;
import dev.settle.graph.Func;
import dev.settle.graph.OpGraph;
import dev.settle.properties.generators.Program;
import dev.settle.properties.generators.Programs;
import dev.settle.properties.trials.Configuration;
import dev.settle.properties.trials.Evidence;
import dev.settle.properties.trials.Lockstep;
import java.util.List;
import net.jqwik.api.ForAll;

/**
 * Checks an analysis of what depends on a source, such as a thread's number or a secret, besides
 * all of {@link AnalysisLaws}. Several threads run each entry point on the same arguments, and
 * differ only in what the ops of {@link Interpreter#withThreadId} give them. The fact of a value
 * must allow for any difference between threads that define it, or use it, together.
 *
 * @param <T> the type of a fact
 */
public interface UniformityLaws<T> extends AnalysisLaws<T>, OnRuns {
  /** Returns whether a value with this fact may differ between threads. */
  boolean mayDiffer(T fact);

  /** Returns the interpreter. It must know the ops of {@link #runnablePrograms}. */
  default Interpreter interpreter() {
    return new Interpreter();
  }

  /** Returns the graphs to try. By default they compute on integers and {@code gpu.thread_id}. */
  @Override
  default Programs programs() {
    return Programs.threads();
  }

  @Law(
      value = "the analysis is sound: threads agree on each value that is said to be uniform",
      tries = 300)
  default void factsCoverEveryDifference(
      @ForAll("anyRunnableProgram") Program program,
      @ForAll("anyConfiguration") Configuration configuration) {
    OpGraph graph = program.build();
    Analysis<T> analysis = analysisOf(graph);
    Solution solution = configuration.followingCalls().solve(graph, analysis);
    Evidence.THREAD_PAIR.needed();
    for (Func function : graph.functions().stream().filter(Func::isPublic).toList()) {
      for (long seed : program.inputs().longs(2).toArray()) {
        Lockstep threads = new Lockstep(value -> mayDiffer(solution.get(analysis, value)));
        for (int thread : List.of(0, 1, 2, 7)) {
          threads.add(thread, interpreter().trace(function, seed, thread));
        }
      }
    }
  }
}
