package dev.settle.placer;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.settle.Corpus;
import dev.settle.placer.Diagnostic.Step;
import dev.settle.tensorflow.Model;
import dev.settle.tensorflow.Node;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Holds the Placer to the stored answers of TensorFlow itself. */
class AgreementTest {
  @TestFactory
  Stream<DynamicTest> eachRule() {
    return agreement(Corpus.fixture("placer/cases/index.tsv"));
  }

  @TestFactory
  Stream<DynamicTest> savedModelsWithInlining() {
    return agreement(Corpus.fixture("placer/cases/index-options.tsv"));
  }

  /** These come from {@code bench/placer/agreement.py}: lowering, and a real Session's log. */
  @TestFactory
  Stream<DynamicTest> controlFlowAndNestedCalls() {
    return agreement(Corpus.fixture("placer/random/index.tsv"));
  }

  @TestFactory
  Stream<DynamicTest> theWholeCorpus() {
    return agreement(Corpus.path("placer/cases/index.tsv"));
  }

  @TestFactory
  Stream<DynamicTest> theCorpusWithClientsAndInlining() {
    return agreement(Corpus.path("placer/cases/index-options.tsv"));
  }

  /**
   * Inlining the save function pulls a model's variables to the CPU. Apart from what follows from
   * that, a body placed for its call is where it would be if it were inlined.
   */
  @Test
  void bodiesPlacedForTheirCallsMatchInlinedOnesApartFromVariables() {
    int compared = 0;
    for (OracleCase row : OracleCase.readIndex(Corpus.fixture("placer/cases/index-options.tsv"))) {
      if (row.options().soft()) {
        Model model = Model.read(row.graph());
        Placement placement =
            Placer.place(model, Cluster.read(row.cluster()), row.options().withInline(false));
        for (PlacedBody body : placement.bodies()) {
          for (Node node : body.body().nodes()) {
            if (!touchesVariable(node)
                && node.consumers().stream()
                    .noneMatch(use -> touchesVariable(Node.of(use.user())))) {
              assertEquals(
                  row.answer().get(body.path() + node),
                  body.device(node).orElseThrow().toString(),
                  body.path() + node);
              compared++;
            }
          }
        }
      }
    }
    assertTrue(compared > 150, "compared only " + compared);
  }

  private static boolean touchesVariable(Node node) {
    return node.type().startsWith("Var")
        || node.type().endsWith("VariableOp")
        || node.type().equals("DisableCopyOnRead");
  }

  private static Stream<DynamicTest> agreement(Path index) {
    List<OracleCase> rows = OracleCase.readIndex(index);
    assertFalse(rows.isEmpty());
    return rows.stream().map(row -> dynamicTest(row.toString(), () -> check(row)));
  }

  private static void check(OracleCase row) {
    Placement placement = row.place();
    assertEquals(List.of(), row.differences(placement));
    for (Diagnostic finding : placement.diagnostics()) {
      assertFalse(
          finding.message().isEmpty()
              || finding.cause().isEmpty()
              || finding.fix().text().isEmpty(),
          finding::toString);
    }
    if (placement.model().nodeCount() < 1000) {
      placement.distinctBodies().forEach(body -> checkGroupsAndReasons(body, placement.cluster()));
    }
  }

  private static void checkGroupsAndReasons(PlacedBody body, Cluster cluster) {
    int members = 0;
    for (ColocationGroup group : body.groups()) {
      assertTrue(group.feasible().containsAll(group.candidates()));
      group.device().ifPresent(device -> assertTrue(group.candidates().contains(device)));
      for (Node node : group.nodes()) {
        members++;
        assertEquals(group.device(), body.deviceIndex(node));
        List<Step> why = body.why(node);
        String last = why.get(why.size() - 1).text();
        String end =
            group.device().isPresent()
                ? "is on " + cluster.device(group.device().getAsInt()).name()
                : "has no device";
        assertTrue(last.contains(end), last);
      }
    }
    assertEquals(body.body().nodes().size(), members);
  }
}
