package dev.settle.placer.repair;

import static java.util.stream.Collectors.toMap;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.placer.Cluster;
import dev.settle.placer.Edit;
import dev.settle.placer.Journal;
import dev.settle.placer.Placer;
import dev.settle.placer.check.Cases;
import dev.settle.placer.check.Cases.Case;
import dev.settle.placer.check.Check;
import dev.settle.placer.fix.Fixer;
import dev.settle.placer.fix.Repair;
import dev.settle.tensorflow.Body;
import dev.settle.tensorflow.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** Compares the fixer with a search that knows nothing of placement and tries every edit. */
class FewestEditsTest {
  private static final int MODELS = Integer.getInteger("settle.fix.models", 60);
  private static final int MOST_TRIED = Integer.getInteger("settle.fix.depth", 2);

  @Test
  void noSmallerSetOfEditsCuresARandomModel() {
    List<Case> cases = Cases.random(MODELS, 7).toList();

    assertEquals(List.of(), faults(cases, MOST_TRIED));
  }

  @Test
  void noSmallerSetOfEditsCuresAGraphThatBreaksOneRule() {
    List<Case> rules = Cases.rules(true);

    assertEquals(List.of(), faults(rules, MOST_TRIED));
  }

  @Test
  void largerRandomModelsAreAllCured() {
    for (Case one : Cases.random(4, 25).toList()) {
      assertTrue(fix(one).isSound() && isSound(one), one.name());
    }
  }

  private static List<String> faults(List<Case> cases, int mostTried) {
    List<String> faults = new ArrayList<>();
    for (Case one : cases) {
      Runnable restore = snapshot(one);
      Repair repair = fix(one);
      assertEquals(repair.isSound(), isSound(one), one.name());
      restore.run();
      int fewer = repair.isSound() ? repair.changes().size() - 1 : mostTried;
      cure(one, Math.min(fewer, mostTried))
          .ifPresent(
              better ->
                  faults.add(one.name() + "\n" + repair.changes() + "\nloses to " + better + "\n"));
    }
    return faults;
  }

  /** Returns an action that puts every request and tie back as it is now. */
  private static Runnable snapshot(Case one) {
    Map<Node, String> devices = nodes(one).stream().collect(toMap(node -> node, Node::device));
    Map<Node, List<String>> ties =
        nodes(one).stream().collect(toMap(node -> node, Node::colocations));
    return () -> {
      devices.forEach(Node::setDevice);
      ties.forEach(Node::setColocations);
    };
  }

  private static Repair fix(Case one) {
    return Fixer.fix(one.model(), one.cluster(), one.options(), List.of());
  }

  private static Optional<List<Edit>> cure(Case one, int mostEdits) {
    Subsets<Edit> subsets = new Subsets<>(everyEdit(one), mostEdits);
    while (subsets.hasNext()) {
      List<Edit> changes = subsets.next();
      Journal journal = new Journal(one.model());
      changes.forEach(journal::apply);
      boolean isSound = isSound(one);
      journal.undo();
      if (isSound) {
        return Optional.of(changes);
      }
    }
    return Optional.empty();
  }

  private static List<Edit> everyEdit(Case one) {
    List<Edit> edits = new ArrayList<>();
    for (Node node : nodes(one)) {
      node.colocations().stream()
          .distinct()
          .forEach(tie -> edits.add(Edit.dropColocation(node, tie)));
      if (!node.device().isEmpty()) {
        edits.add(Edit.setDevice(node, ""));
      }
      for (Cluster.Device device : one.cluster().devices()) {
        edits.add(Edit.setDevice(node, device.name().toString()));
      }
    }
    return edits;
  }

  private static boolean isSound(Case one) {
    return nodes(one).stream().allMatch(node -> node.danglingColocations().isEmpty())
        && Check.strictErrors(Placer.placeStrictly(one.model(), one.cluster(), one.options()))
            .isEmpty();
  }

  private static List<Node> nodes(Case one) {
    return one.model().bodies().stream().map(Body::nodes).flatMap(List::stream).toList();
  }
}
