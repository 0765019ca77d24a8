package dev.settle.placer.repair;

import static dev.settle.tensorflow.Models.floats;
import static dev.settle.tensorflow.Models.input;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.Corpus;
import dev.settle.placer.Cluster;
import dev.settle.placer.Diagnostic;
import dev.settle.placer.Edit;
import dev.settle.placer.Journal;
import dev.settle.placer.PlacerOptions;
import dev.settle.placer.check.Cases;
import dev.settle.placer.check.Cases.Case;
import dev.settle.placer.fix.Fixer;
import dev.settle.placer.fix.Repair;
import dev.settle.tensorflow.Model;
import dev.settle.tensorflow.Models;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

/** Applying a finding's edits ends that finding, and check and fix name the same edits. */
class AdviceTest {
  @Property(tries = 100, seed = "1")
  void theAdviceOnARandomModelCanBeFollowed(
      @ForAll @IntRange(max = 1_000_000) int seed,
      @ForAll @IntRange(min = 2, max = 8) int size,
      @ForAll boolean soft) {
    Case one = Cases.seeded(seed, size);

    assertFollowable(
        new Case(one.name(), one.model(), one.cluster(), one.options().withSoft(soft)));
  }

  @Test
  void theAdviceOnAGraphOfOneRuleCanBeFollowed() {
    for (boolean refused : List.of(true, false)) {
      Cases.rules(refused).forEach(AdviceTest::assertFollowable);
    }
  }

  @Test
  void aStaleTieIsDroppedThoughClearingARequestLooksSmaller() {
    Case one = fixture("stale-tie.pbtxt", "cpu=2");

    assertEquals(
        List.of(new Edit.DropColocation("", "b/sin", "a/abs")), firstProblem(one).fix().edits());
    assertFollowable(one);
  }

  @Test
  void aVariableWithACpuOnlyUpdateTakesTheSameTenEditsInBothCommands() {
    Case one = fixture("cpu-only-update.pbtxt", "cpu=1,gpu=1");

    assertEquals(10, firstProblem(one).fix().edits().size());
    assertFollowable(one);
  }

  @Test
  void aCompiledCallGoesToAVariableThatHasNoGpuKernel() {
    Case one = fixture("int32-variable", "cpu=1,gpu=1");
    Diagnostic error = firstProblem(one);

    assertTrue(error.cause().stream().anyMatch(step -> step.text().contains("no GPU kernel")));
    assertFalse(error.fix().text().contains("GPU"), error.fix().text());
    assertFollowable(one);
  }

  @Test
  void noFindingSendsATableToTheGpu() {
    Case one = fixture("compiled-table", "cpu=1,gpu=1");

    for (Diagnostic finding : one.check().diagnostics()) {
      assertFalse(
          finding.fix().text().matches(".*'hash_table'.* to /device:GPU.*"), finding::toString);
    }
    assertFollowable(one);
  }

  @Test
  void bothCopiesAroundACpuOnlyCastNameItsMissingKernel() {
    List<Diagnostic> notes = fixture("cpu-only-cast.pbtxt", "cpu=1,gpu=1").check().diagnostics();

    assertEquals(2, notes.size());
    for (Diagnostic note : notes) {
      String advice = note.fix().text();
      assertTrue(advice.matches("'one_step' is Cast .* no GPU kernel.*CPU:0 too.*"), advice);
    }
  }

  @Test
  void inALongChainOfTiesEachFindingGetsOnlyTheEditsNearIt() {
    List<String> pieces = new ArrayList<>(List.of(input("y0", "/gpu:0")));
    for (int i = 1; i < 130; i++) {
      pieces.add(floats("y" + i, "Relu", "y" + (i - 1), "/gpu:" + i % 4, "@y" + (i - 1)));
    }
    Model model = Models.of(pieces.toArray(new String[0]));
    Case one = new Case("chain", model, Cluster.parse("cpu=1,gpu=4"), PlacerOptions.DEFAULT);

    List<Diagnostic> errors = one.check().problems();

    assertTrue(errors.stream().allMatch(error -> error.fix().edits().size() <= 6));
    // Each finding that is followed takes a whole check, and the chain has over a hundred alike.
    assertFollowable(one, errors, 2);
  }

  private static Case fixture(String name, String devices) {
    Model model = Model.readLeniently(Corpus.fixture("advice/" + name));
    return new Case(name, model, Cluster.parse(devices), PlacerOptions.DEFAULT);
  }

  private static Diagnostic firstProblem(Case one) {
    return one.check().problems().get(0);
  }

  private static void assertFollowable(Case one) {
    assertFollowable(one, one.check().problems(), Integer.MAX_VALUE);
  }

  private static void assertFollowable(Case one, List<Diagnostic> findings, int mostFollowed) {
    Set<Edit> named = new HashSet<>();
    Set<Edit> partlyOptional = new HashSet<>();
    for (Diagnostic finding : findings) {
      assertFalse(finding.cause().isEmpty() || finding.fix().text().isBlank(), finding::toString);
      String advice = finding.fix().text();
      if (advice.endsWith(Advice.PARTLY_OPTIONAL)) {
        partlyOptional.addAll(finding.fix().edits());
      } else if (!advice.endsWith(Advice.OPTIONAL)) {
        named.addAll(finding.fix().edits());
      }
    }
    findings.stream()
        .filter(finding -> !finding.fix().edits().isEmpty())
        .limit(mostFollowed)
        .forEach(finding -> assertEnds(finding, findings, one));
    Repair repair = Fixer.fix(one.model(), one.cluster(), one.options(), List.of());
    Set<Edit> made = repair.changes().stream().map(Journal.Entry::edit).collect(Collectors.toSet());
    if (repair.isSound()) {
      partlyOptional.stream().filter(made::contains).forEach(named::add);
      assertEquals(made, named, () -> findings + one.name());
      assertFalse(one.check().hasErrors(), one.name());
      assertTrue(errors(findings).allMatch(error -> !error.fix().edits().isEmpty()), one.name());
    }
  }

  private static void assertEnds(Diagnostic finding, List<Diagnostic> all, Case one) {
    Journal journal = new Journal(one.model());
    finding.fix().edits().forEach(journal::apply);
    List<Diagnostic> after = one.check().problems();
    journal.undo();

    Supplier<String> context = () -> one.name() + "\n" + finding + "\nleaves " + after;
    assertTrue(after.stream().noneMatch(later -> isSame(finding, later)), context);
    if (finding.isError() && errors(all).count() == 1) {
      assertEquals(0, errors(after).count(), context);
    }
  }

  private static Stream<Diagnostic> errors(List<Diagnostic> findings) {
    return findings.stream().filter(Diagnostic::isError);
  }

  private static boolean isSame(Diagnostic one, Diagnostic other) {
    return one.code() == other.code()
        && one.cause().equals(other.cause())
        && one.message().equals(other.message());
  }
}
