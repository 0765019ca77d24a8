package dev.settle.sharding.order;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.Corpus;
import dev.settle.dataflow.Solver;
import dev.settle.sharding.explain.Fixtures;
import dev.settle.sharding.program.OpInstance;
import dev.settle.sharding.program.Program;
import dev.settle.sharding.program.Row;
import dev.settle.sharding.propagation.Propagation;
import dev.settle.sharding.propagation.Shardings;
import dev.settle.sharding.propagation.StepListener;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OrderDependenceTest {
  @Test
  void provesWhatShufflesChangedInShardy() throws IOException {
    checkProven(Fixtures.FOLDER);
  }

  @ParameterizedTest
  @ValueSource(strings = {"real", "rules", "random"})
  void provesWhatShufflesChangedInTheCorpus(String folder) throws IOException {
    checkProven(Corpus.path("stablehlo/" + folder));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "mlp_fsdp",
        "mlp_megatron",
        "priority_lower_number_wins",
        "stage_elementwise_before_dot",
        "conflict_larger_tensor_wins",
        "conflict_same_dimension"
      })
  void theAnalysisAloneClearsConflictsThatTheRulesSettle(String fixture) {
    OrderDependence dependence = OrderDependence.of(Fixtures.named(fixture));
    assertEquals(List.of(), dependence.possible());
    assertEquals(List.of(), dependence.proven());
    assertEquals(0, dependence.ordersTried());
  }

  @Test
  void aContestNamesBothAnnotations() {
    List<Contest> contests = OrderDependence.of(Fixtures.named("order_x_first")).contests();
    assertEquals(1, contests.size());
    assertEquals(
        "%arg0 is [x] with x from %arg1, but [y] with y from %arg2"
            + " if independent ops are written in another order",
        contests.get(0).sentence());
    assertEquals(5, contests.get(0).decided().size());
  }

  /** Checked mode tests the laws of each join, and that each transfer is monotone. */
  @Test
  void theAnalysisIsLawfulAndItsAnswerIsTheSameInAnyVisitOrder() throws IOException {
    for (Path file : Fixtures.programsIn(Fixtures.FOLDER)) {
      Shardings actual = Propagation.run(Fixtures.read(file, Program.Options.AS_COMPILED));
      assertEquals(
          new CandidateShardings(actual, new Solver()).undecided(),
          new CandidateShardings(actual, new Solver().checked().shuffled(1)).undecided(),
          file.toString());
    }
  }

  @Test
  void noOrderChangesAValueThatTheAnalysisCleared() throws IOException {
    checkSound(Fixtures.FOLDER);
  }

  @Test
  void noOrderChangesAValueOfTheCorpusThatTheAnalysisCleared() throws IOException {
    checkSound(Corpus.path("stablehlo"));
  }

  private static void checkSound(Path folder) throws IOException {
    for (Path file : Fixtures.programsIn(folder)) {
      Program program = Fixtures.read(file, Program.Options.AS_COMPILED);
      Shardings actual = Propagation.run(program);
      BitSet undecided = new CandidateShardings(actual, new Solver()).undecided();
      Reorderings reorderings = new Reorderings(program);
      for (int order = 0; order < 6; order++) {
        int[] rank = reorderings.rank(order);
        checkIsOrder(program, rank, file);
        Shardings other = Propagation.run(program, new StepListener() {}, rank);
        for (Row row : program.rows()) {
          assertTrue(
              row.values().anySatisfy(undecided::get) || actual.text(row).equals(other.text(row)),
              () -> file + " " + row.key());
        }
      }
    }
  }

  private static void checkIsOrder(Program program, int[] rank, Path file) {
    int[] places = IntStream.range(0, rank.length).toArray();
    assertTrue(Arrays.equals(places, IntStream.of(rank).sorted().toArray()), file.toString());
    for (OpInstance user : program.ops()) {
      for (int operand = 0; operand < user.operandCount(); operand++) {
        int definer = program.definer(user.operand(operand)).map(OpInstance::id).orElse(user.id());
        assertEquals(definer < user.id(), rank[definer] < rank[user.id()], file + " " + user);
      }
    }
  }

  private static void checkProven(Path folder) throws IOException {
    List<String> lines = Files.readAllLines(folder.resolve("order-dependent.tsv"));
    Map<String, Map<Row.Key, List<String>>> found = new HashMap<>();
    assertFalse(lines.size() < 2);
    for (String line : lines.subList(1, lines.size())) {
      String[] fields = line.split("\t", -1);
      Map<Row.Key, List<String>> others =
          found.computeIfAbsent(fields[0], name -> proven(folder.resolve(name)));
      List<String> ours = others.getOrDefault(new Row.Key(fields[1], fields[2]), List.of());
      assertTrue(ours.containsAll(List.of(fields[4].split(" "))), line + " but " + ours);
    }
  }

  private static Map<Row.Key, List<String>> proven(Path file) {
    OrderDependence dependence =
        OrderDependence.of(Fixtures.read(file, Program.Options.SHARDY_ONLY));
    Map<Row.Key, List<String>> others = new HashMap<>();
    for (Contest contest : dependence.contests()) {
      contest.decided().forEach(row -> others.put(row.key(), dependence.others(row)));
    }
    assertEquals(dependence.proven().size(), others.size());
    return others;
  }
}
