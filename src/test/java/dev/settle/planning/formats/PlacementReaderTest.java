package dev.settle.planning.formats;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.graph.InputException;
import dev.settle.planning.Dice;
import dev.settle.planning.InfeasiblePlanException;
import dev.settle.planning.Objective;
import dev.settle.planning.Plan;
import dev.settle.planning.Problem;
import dev.settle.planning.Sketch;
import dev.settle.planning.SmallProblems;
import dev.settle.planning.Task;
import dev.settle.planning.score.Score;
import dev.settle.planning.score.Scorer;
import dev.settle.planning.score.Violation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Splits and lists of devices. The texts use ' for ". */
class PlacementReaderTest {
  /** Devices 0 and 1 are accelerators, and 2 is a CPU at a tenth of their speed. */
  private static Problem problem(Objective objective) {
    return new Sketch()
        .add(new Task("a", 1, false), 0, 1, 0)
        .add(new Task("b", 1, false), 0, 2, 0, "a")
        .task("c", 4)
        .task("d", 8)
        .accelerators(2, 100)
        .cpu(10)
        .build(objective);
  }

  private static Split read(Objective objective, String text) {
    return new PlacementReader(problem(objective), Set.of("saver"))
        .read("line 1", text.replace('\'', '"'));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          [1, 1, 2, 0]
          [1.0,1,2,0,]
          {'Devices': [1, 1, 2, 0], 'order': [3, 2, 0, 1]}
          {'cpus': [{'nodes': ['c']}], 'fpgas': [{'nodes': ['d']}, {'tasks': ['a', 'b']}]}
          {'processors': [['d'], ['a', 'b'], ['c']]}
          {'cpus': [[], ['c']], 'fpgas': [['d'], [], ['a', 'b']]}
          {'cpus': [['c', 'saver']], 'fpgas': [['d'], ['b']]}
          """)
  void everyFormGivesTheSameDevices(String text) {
    assertArrayEquals(
        new int[] {1, 1, 2, 0}, read(Objective.MAX_LOAD, text).requirePlan().devices());
  }

  /** A split with too many devices still has the value that it would have with them. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          MAX_LOAD | {'fpgas': [['a'], ['c'], ['d']]}               | too-many-devices | 8
          MAX_LOAD | {'fpgas': [['a']], 'cpus': [['c'], ['d']]}     | too-many-devices | 80
          MAX_LOAD | {'fpgas': [['a', 'c'], ['c', 'd']]}            | duplicate        | 8
          MAX_LOAD | {'fpgas': [['a', 'c']]}                        | unplaced         |
          MAKESPAN | {'fpgas': [['a', 'c', 'd']]}                   | unplaced         |
          """)
  void aSplitThatNoPlanStandsForHasAViolation(
      Objective objective, String text, String rule, Double value) {
    Split split = read(objective, text);
    Score score = split.score();

    assertEquals(
        rule,
        score.violations().stream().map(Violation::rule).map(r -> r.code()).collect(joining()));
    assertEquals(Optional.ofNullable(value), score.value().stream().boxed().findFirst());
    assertThrows(InfeasiblePlanException.class, split::requirePlan);
  }

  @Test
  void latencyTakesAnyNumberOfCpus() {
    Split split = read(Objective.LATENCY, "{'fpgas': [['a']], 'cpus': [['c'], ['d']]}");

    assertEquals(80, split.score().cost());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'version': 2, 'cpus': []}                        | version: is not 1
          {'gpus': 1}                                       | did you mean "cpus"?
          {'stages': []}                                    | is not a split
          {'cpus': [{'load': 1}]}                           | cpus[0]: has no "nodes"
          {'cpus': [['e']]}                                 | cpus[0][0]: unknown node 'e'
          {'devices': [0, 0, 0, 0], 'order': [0, 1, 1, 2]}  | order[2]: lists task 1 a second time
          [0, 0, 0]                                         | has 3 entries, but the number of tasks is 4
          [0, 0, 0, 3]                                      | there is no device 3
          [0, 0, 0, 4294967296]                             | there is no device 4294967296
          [0, 0, 0, 01]                                     | malformed JSON
          7                                                 | expected a list of devices, or an object
          """)
  void aMalformedOneIsRefused(String text, String message) {
    Exception fault = assertThrows(InputException.class, () -> read(Objective.MAX_LOAD, text));

    assertTrue(fault.getMessage().contains(message), fault.getMessage());
  }

  @Property(tries = 1000, seed = "1")
  void theQuickReaderTakesOnlyLinesThatTheParserReadsAlike(@ForAll long seed) {
    Dice dice = new Dice(seed);
    Problem problem = problem(Objective.MAKESPAN);
    String devices = Arrays.toString(randomDevices(problem, dice));
    String order = Arrays.toString(dice.shuffle(problem.topologicalOrder()));
    String sound =
        dice.chance(0.5) ? devices : "{\"devices\": " + devices + ", \"order\": " + order + "}";
    int at = dice.below(sound.length());
    String marks = "0123 ,[]{}-.";
    String damaged =
        sound.substring(0, at)
            + marks.charAt(dice.below(marks.length()))
            + sound.substring(at + dice.below(2));

    assertEquals(parsed(problem, sound), PlainPlacement.read(problem, sound).orElseThrow());
    PlainPlacement.read(problem, damaged)
        .ifPresent(plan -> assertEquals(parsed(problem, damaged), plan));
  }

  private static Plan parsed(Problem problem, String line) {
    return new PlacementReader(problem, Set.of()).read(Json.parseLine("line", line)).requirePlan();
  }

  @ParameterizedTest
  @EnumSource
  void aWrittenSplitReadsBackWithItsDevicesAndItsValue(Objective objective, @TempDir Path folder)
      throws IOException {
    Path file = folder.resolve("split.json");
    int written = 0;
    for (long seed = 0; written < 40; seed++) {
      Problem problem = SmallProblems.of(seed, objective);
      Plan plan = Plan.of(problem, randomDevices(problem, new Dice(-seed)));
      Score score = Scorer.score(problem, plan);
      if (score.feasible()) {
        SplitFormat.write(problem, plan, false, file);
        written++;

        Split copy = SplitFormat.read(problem, file);

        assertArrayEquals(plan.devices(), copy.requirePlan().devices(), Files.readString(file));
        assertEquals(score.cost(), copy.score().cost(), Files.readString(file));
      }
    }
  }

  private static int[] randomDevices(Problem problem, Dice dice) {
    return IntStream.generate(() -> dice.below(problem.deviceCount()))
        .limit(problem.taskCount())
        .toArray();
  }
}
