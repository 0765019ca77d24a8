package dev.settle.sharding.explain;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.Corpus;
import dev.settle.graph.sharding.ShardingRule;
import dev.settle.lattice.sharding.Sharding;
import dev.settle.sharding.program.OpInstance;
import dev.settle.sharding.program.Program;
import dev.settle.sharding.propagation.Propagation;
import dev.settle.sharding.propagation.Shardings;
import dev.settle.sharding.source.ValueLookup;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ChainsTest {
  @Test
  void everyChainOfTheFixturesStartsAtAnAnnotationAndFollowsEdges() throws IOException {
    checkAll(Fixtures.FOLDER);
  }

  @Test
  void everyChainOfTheCorpusStartsAtAnAnnotationAndFollowsEdges() throws IOException {
    checkAll(Corpus.path("stablehlo"));
  }

  @Test
  void theChainIsTheOneThatTheScheduleTook() {
    assertEquals(List.of("ANNOTATION %arg1", "SIDEWAYS %arg0"), chain("order_x_first", "%arg0"));
    assertEquals(List.of("ANNOTATION %2", "COPY %0"), chain("constraint_closed_is_copied", "%0"));
    assertEquals(List.of("MANUAL %0"), chain("manual_closed", "%0"));
  }

  private static List<String> chain(String fixture, String name) {
    Program program = Fixtures.named(fixture);
    int value = new ValueLookup(program).find(name).values().get(0);
    return Explainer.of(program).links(value).get(0).chain().stream()
        .map(link -> link.kind() + " " + link.valueName())
        .toList();
  }

  private static void checkAll(Path folder) throws IOException {
    int links = 0;
    for (Path file : Fixtures.programsIn(folder)) {
      links += check(Fixtures.read(file, Program.Options.AS_COMPILED), file + ": ");
    }
    assertTrue(links > 500);
  }

  private static int check(Program program, String where) {
    Explainer explainer = Explainer.of(program);
    Shardings unrecorded = Propagation.run(program);
    Set<Link> checked = new HashSet<>();
    for (int value = 0; value < program.valueCount(); value++) {
      Sharding sharding = unrecorded.of(value);
      assertEquals(sharding, explainer.shardings().of(value), where);
      List<Link> links = explainer.links(value);
      List<Blocker> blockers = explainer.blockers(value);
      for (int index = 0; index < sharding.rank(); index++) {
        int dimension = index;
        assertEquals(
            sharding.axes(dimension).size(),
            links.stream().filter(link -> link.dimension() == dimension).count(),
            where);
        assertEquals(
            sharding.axes(dimension).isEmpty(),
            blockers.stream().anyMatch(blocker -> blocker.dimension() == dimension),
            where);
      }
      for (Link last : links) {
        assertEquals(value, last.value(), where);
        Link link = last;
        while (link != null && checked.add(link)) {
          assertTrue(isReal(program, link), where + link);
          assertFalse(link.sentence().isBlank());
          link = link.parent().orElse(null);
        }
      }
    }
    return checked.size();
  }

  private static boolean isReal(Program program, Link link) {
    Link parent = link.parent().orElse(null);
    if (parent != null && !parent.axis().conflictsWith(link.axis())) {
      return false;
    }
    return switch (link.kind()) {
      case ANNOTATION ->
          parent == null
              && program.annotationSource(link.value()) == link.value()
              && program
                  .annotation(link.value())
                  .get()
                  .axes(link.dimension())
                  .list()
                  .contains(link.axis());
      case MANUAL -> parent == null && link.op().get().manualAxes().contains(link.axis().name());
      case COPY -> program.annotationSource(link.value()) == parent.value();
      case GROUP -> program.group(link.value()).contains(parent.value());
      case FORWARD, BACKWARD, SIDEWAYS -> sharesFactor(link.op().get(), parent, link);
    };
  }

  private static boolean sharesFactor(OpInstance op, Link from, Link to) {
    ShardingRule rule = op.rule().get();
    for (int source = 0; source < op.tensorCount(); source++) {
      for (int target = 0; target < op.tensorCount(); target++) {
        for (int factor = 0; factor < rule.factorCount(); factor++) {
          if (op.tensor(source) == from.value()
              && op.tensor(target) == to.value()
              && rule.dimensionOf(source, factor) == from.dimension()
              && rule.dimensionOf(target, factor) == to.dimension()
              && !rule.factor(factor).blocked()) {
            return true;
          }
        }
      }
    }
    return false;
  }
}
