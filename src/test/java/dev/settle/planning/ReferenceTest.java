package dev.settle.planning;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.settle.Corpus;
import dev.settle.io.InputFiles;
import dev.settle.planning.bounds.Bounds;
import dev.settle.planning.formats.Goal;
import dev.settle.planning.formats.JsonGraph;
import dev.settle.planning.run.Methods;
import dev.settle.planning.run.Outcome;
import dev.settle.planning.score.Score;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Compares with the values that other programs gave on the public graphs. */
class ReferenceTest {
  private static final double LAST_DIGIT = 2e-6;
  private static final Map<String, String> METHODS =
      Map.of(
          "pruned-dp",
          "dp",
          "heft",
          "heft",
          "cpop",
          "cpop",
          "optimum",
          "auto",
          "one-processor",
          "one-device");

  private record Row(
      String file, String objective, String method, double value, String split, String note) {
    JsonGraph graph() {
      return JsonGraph.read(research().resolve(file), Goal.parse(objective));
    }
  }

  @TestFactory
  Stream<DynamicTest> everySplitHasItsValue() {
    return forRows(
        row -> !row.split.isEmpty(),
        row -> {
          Score score = row.graph().readSplit(research().resolve(row.split)).score();
          assertEquals(row.value, score.value().orElseThrow(), LAST_DIGIT);
          assertEquals(!row.note.startsWith("infeasible"), score.feasible(), row.note);
        });
  }

  @TestFactory
  Stream<DynamicTest> theMethodsGiveTheirValues() {
    return forRows(
        row -> METHODS.containsKey(row.method),
        row -> {
          Planner planner = Methods.load().named(METHODS.get(row.method));
          Outcome outcome = Outcome.of(row.graph().problem(), planner, Budget.ofIterations(1000));
          assertEquals(row.value, outcome.score().cost(), LAST_DIGIT);
          assertTrue(outcome.lowerBound() <= outcome.score().cost());
        });
  }

  @TestFactory
  Stream<DynamicTest> noBoundIsAboveTheBestKnownPlan() {
    return forRows(
        row -> row.method.equals("annealing") && row.file.contains("/layer/"),
        row -> {
          double bound = Bounds.lower(row.graph().problem(), Budget.ofIterations(0));
          assertTrue(bound <= row.value + LAST_DIGIT && bound > 0.8 * row.value, "bound " + bound);
        });
  }

  /** The layer graphs are left to the test above, as the quicker bound already suits them. */
  @TestFactory
  Stream<DynamicTest> theLoadBoundIsNearTheBestKnownPlan() {
    return forRows(
        row ->
            row.method.equals("annealing")
                && row.objective.equals("max-load")
                && row.file.contains("/operator/"),
        row -> {
          double bound = Bounds.relaxed(row.graph().problem(), Budget.ofIterations(0));
          assertTrue(bound <= row.value + LAST_DIGIT && bound > 0.98 * row.value, "bound " + bound);
        });
  }

  private static Stream<DynamicTest> forRows(Predicate<Row> wanted, Consumer<Row> check) {
    List<Row> rows =
        InputFiles.text(research().resolve("reference.tsv"))
            .lines()
            .skip(1)
            .map(line -> line.split("\t", -1))
            .map(f -> new Row(f[0], f[1], f[2], Double.parseDouble(f[3]), f[6], f[7]))
            .filter(wanted)
            .toList();
    assertFalse(rows.isEmpty());
    return rows.stream().map(row -> dynamicTest(row.toString(), () -> check.accept(row)));
  }

  private static Path research() {
    return Corpus.path("research");
  }
}
