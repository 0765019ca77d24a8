package dev.settle.jit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.settle.Corpus;
import dev.settle.cli.Run;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Compares what {@code settle jit} prints, on its own placement, with TensorFlow's answers. */
class JitAgreementTest {
  /** TensorFlow takes the control output of a _SwitchN to be alive only with the last arm. */
  private static final String DEPARTURE = "dead_switch_n_control_is_last_arm";

  @TestFactory
  Stream<DynamicTest> onTheFixtures() {
    return compare(ClusteringCase.fixtures());
  }

  @TestFactory
  Stream<DynamicTest> onTheCorpus() {
    return compare(ClusteringCase.in(Corpus.path("clustering/cases")));
  }

  private static Stream<DynamicTest> compare(List<ClusteringCase> cases) {
    return cases.stream().map(one -> dynamicTest(one.answer(), () -> compare(one)));
  }

  private static void compare(ClusteringCase one) {
    List<Object> arguments = new ArrayList<>(List.of("jit", one.folder().resolve(one.graph())));
    arguments.addAll(List.of("--devices", one.devices(), "--format", "tsv"));
    if (!one.options().equals("-")) {
      arguments.addAll(List.of(one.options().split(" ")));
    }
    if (one.isSoft()) {
      arguments.add("--soft");
    }
    Run run = Run.settle(arguments.toArray());
    if (one.expected().equals(ClusteringCase.ERROR)) {
      assertEquals(List.of(1, ""), List.of(run.status(), run.out()), run.err());
      return;
    }
    // Kept apart, the ops of the last arm and those that always run are each too few.
    boolean departs = one.graph().contains(DEPARTURE);
    StringBuilder expected = new StringBuilder();
    one.expected()
        .forEach(
            (node, cluster) -> expected.append(node + "\t" + (departs ? "-" : cluster) + "\n"));
    assertEquals(0, run.status(), run.err());
    assertEquals(expected.toString(), run.out());
  }
}
