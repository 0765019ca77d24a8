package dev.settle.properties;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.analyses.Constants;
import dev.settle.properties.generators.Program;
import dev.settle.properties.generators.Programs;
import dev.settle.properties.trials.Configuration;
import java.util.List;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Provide;

/** The programs that the laws of an analysis on op graphs are tried on, and how they are solved. */
public interface OnPrograms {
  /** Returns the graphs to try. Override this to plug in your own ops or files. */
  default Programs programs() {
    return Programs.standard();
  }

  /** Returns analyses to solve this one with. By default {@code constants} closes dead branches. */
  default List<Analysis<?>> companions() {
    return List.of(Constants.ANALYSIS);
  }

  /** Returns the graphs that the laws are tried on. */
  @Provide
  default Arbitrary<Program> anyProgram() {
    return programs().arbitrary();
  }

  /** Returns graphs with edits to make to them. */
  @Provide
  default Arbitrary<Program> anyEditedProgram() {
    return programs().withEdits();
  }

  /** Returns the ways in which the analysis is solved. */
  @Provide
  default Arbitrary<Configuration> anyConfiguration() {
    return Configuration.any(companions());
  }
}
