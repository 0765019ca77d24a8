package dev.settle.jit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.settle.cli.Run;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Compares what {@code settle jit} prints with the answers of TensorFlow's own pass. */
class JitAgreementTest {
  /** TensorFlow takes the control output of a _SwitchN to be alive only with the last arm. */
  private static final String DEPARTURE = "dead_switch_n_control_is_last_arm.tsv";

  @TestFactory
  Stream<DynamicTest> rules() throws IOException {
    return JitCase.rules().stream().map(one -> dynamicTest(one.name(), () -> compare(one)));
  }

  @TestFactory
  Stream<DynamicTest> randomGraphsAndModels() throws IOException {
    return JitCase.corpus().stream().map(one -> dynamicTest(one.name(), () -> compare(one)));
  }

  private static void compare(JitCase one) throws IOException {
    List<Object> arguments =
        new ArrayList<>(List.of("jit", one.graph(), "--devices", one.devices(), "--format", "tsv"));
    arguments.addAll(one.flags());
    if (one.soft()) {
      arguments.add("--soft");
    }
    Run run = Run.settle(arguments.toArray());
    String expected = one.expectedText();
    if (expected.startsWith("ERROR")) {
      assertEquals(List.of(1, ""), List.of(run.status(), run.out()), run.err());
      return;
    }
    assertEquals(0, run.status(), run.err());
    // Kept apart, the ops of the last arm and those that always run are each too few.
    assertEquals(
        one.name().equals(DEPARTURE) ? expected.replace("\talways0", "\t-") : expected, run.out());
  }
}
