package dev.settle.properties;

import dev.settle.properties.generators.Program;
import dev.settle.properties.generators.Programs;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Provide;

/** The programs that a law of soundness runs. */
public interface OnRuns extends OnPrograms {
  /** Returns the graphs to run. By default they are those that the other laws try. */
  default Programs runnablePrograms() {
    return programs();
  }

  /** Returns the graphs that soundness is tried on. */
  @Provide
  default Arbitrary<Program> anyRunnableProgram() {
    return runnablePrograms().arbitrary();
  }
}
