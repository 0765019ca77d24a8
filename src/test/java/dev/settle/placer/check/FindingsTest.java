package dev.settle.placer.check;

import static dev.settle.tensorflow.Models.floats;
import static dev.settle.tensorflow.Models.input;
import static dev.settle.tensorflow.Models.variable;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.Corpus;
import dev.settle.placer.Cluster;
import dev.settle.placer.Diagnostic;
import dev.settle.placer.OracleCase;
import dev.settle.placer.PlacerOptions;
import dev.settle.placer.check.Cases.Case;
import dev.settle.tensorflow.Models;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What holds for every finding, whatever its kind. */
class FindingsTest {
  /** Larger graphs take long to check, and add no rule. */
  private static final int MOST_NODES = 500;

  @Test
  void agreesWithThePlacerOnTheFixtures() {
    assertAgrees(Corpus.fixture("placer/cases/index.tsv"));
  }

  @Test
  void agreesWithThePlacerOnTheCorpus() {
    assertAgrees(Corpus.path("placer/cases/index.tsv"));
  }

  /** TensorFlow's Placer does not look at bodies, so those may have an error where it sees none. */
  private static void assertAgrees(Path index) {
    for (OracleCase row : OracleCase.readIndex(index)) {
      if (row.isRefused()) {
        assertTrue(Cases.of(row).check().hasErrors(), row::toString);
      } else if (row.answer().size() <= MOST_NODES) {
        Case placed = Cases.of(row);
        for (Diagnostic finding : placed.check().problems()) {
          boolean isInMain = placed.model().main().node(finding.nodes().get(0)).isPresent();
          assertFalse(finding.isError() && isInMain, placed.name());
        }
      }
    }
  }

  /** Only TensorFlow's Python package registers these kernels. */
  @ParameterizedTest
  @ValueSource(strings = {"PyFunc", "PyFuncStateless", "EagerPyFunc"})
  void aPythonFunctionRunsOnTheCpu(String op) {
    String types = "=list { type: DT_FLOAT }";
    String python = Models.node("py", op, "x", "token=s: 't'", "Tin" + types, "Tout" + types);

    assertEquals(List.of(), Checks.check("cpu=1", input("x"), python).problems());
  }

  @Test
  void theMarkerOnAnXlaClustersOutputNeedsNoKernel() {
    Check check = Checks.check("cpu=1", input("x"), floats("output0", "XlaClusterOutput", "x"));

    assertEquals(List.of(), check.problems());
  }

  @Test
  void anAbsentTaskIsOneCauseWhicheverOfItsDevicesIsAskedFor() {
    Check check =
        Checks.check(
            "ps:2:cpu=1",
            input("x"),
            floats("a", "Neg", "x", "/job:ps/task:2"),
            floats("b", "Neg", "x", "/job:ps/task:2/cpu:0"),
            floats("c", "Neg", "x", "/job:chief/task:0"),
            floats("d", "Neg", "x", "/job:chief/task:1/gpu:0"),
            floats("e", "Neg", "x", "/job:ps/task:1/gpu:0"));

    assertEquals(
        List.of(
            "'a' cannot be placed on /job:ps/task:2: the cluster has no /job:ps/task:2.",
            "'c' cannot be placed on /job:chief/task:0: the cluster has no /job:chief.",
            "'e' cannot be placed on /job:ps/task:1/device:GPU:0: the cluster has no such device."),
        check.problems().stream().map(Diagnostic::message).toList());
    assertEquals(List.of("c", "d"), check.problems().get(1).nodes());
  }

  @Test
  void thousandsOfCausesGiveAsManyFindingsOfBoundedSize() {
    int causes = 1500;
    List<String> pieces = new ArrayList<>(List.of(input("x")));
    for (int i = 0; i < causes; i++) {
      pieces.add(variable("v" + i, "/cpu:0"));
      pieces.add(variable("slot" + i, "/gpu:0"));
      pieces.add(floats("apply" + i, "ResourceApplyAdagrad", "v" + i, "slot" + i, "x", "x"));
      pieces.add(floats("lost" + i, "Neg", "x", "/gpu:1"));
    }
    Check check =
        Check.run(
            Models.of(pieces.toArray(new String[0])),
            Cluster.parse("cpu=1,gpu=1"),
            PlacerOptions.DEFAULT);

    assertEquals(causes + 1, check.problems().size());
    assertTrue(check.problems().stream().allMatch(finding -> finding.cause().size() <= 4));
  }
}
