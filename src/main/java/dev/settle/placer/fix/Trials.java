package dev.settle.placer.fix;

import dev.settle.placer.Edit;
import dev.settle.placer.Journal;
import dev.settle.tensorflow.Body;
import dev.settle.tensorflow.Model;
import dev.settle.tensorflow.Node;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * Runs the searches of all zones that have an error side by side, one run of the Placer a round.
 */
final class Trials {
  /** How many nodes may be placed in all to make cures smaller. Finding one is never cut short. */
  private static final long BUDGET = 1_000_000;

  /** What a run of the Placer costs on an empty model, in nodes. */
  private static final int OVERHEAD = 100;

  /** So many rounds are spent on smaller cures however large the model is. */
  private static final int FEWEST_ROUNDS = 4;

  private final Model model;
  private final Targets targets;
  private final Supplier<Verdict> judge;
  private final Ties ties;
  private long roundsLeft;
  private boolean isExhaustive = true;

  Trials(Model model, Targets targets, Supplier<Verdict> judge) {
    this.model = model;
    this.targets = targets;
    this.judge = judge;
    ties = new Ties(model);
    roundsLeft = Math.max(FEWEST_ROUNDS, BUDGET / (model.nodeCount() + OVERHEAD));
  }

  /** Returns whether every search so far has tried all smaller cures. */
  boolean isExhaustive() {
    return isExhaustive;
  }

  /** Returns the best edits for the zones that a verdict blames. The model is left as it is. */
  List<Edit> cure(Verdict verdict) {
    Map<Object, Search> searches = new LinkedHashMap<>();
    Map<Object, List<Edit>> advice = adviceByZone(verdict);
    blamedZones(verdict)
        .forEach(
            (key, nodes) -> {
              Zone zone = new Zone(nodes, ties, targets, verdict);
              searches.put(key, new Search(zone, advice.getOrDefault(key, List.of())));
            });
    Collection<Search> all = searches.values();
    while (all.stream().anyMatch(Search::seeksCure)) {
      round(searches);
    }
    for (; roundsLeft > 0 && !all.stream().allMatch(Search::isOver); roundsLeft--) {
      round(searches);
    }
    isExhaustive &= all.stream().allMatch(Search::isExhaustive);
    return all.stream().flatMap(search -> search.best().stream()).toList();
  }

  private Set<Object> keysOf(Verdict verdict) {
    return verdict.blamed().stream().map(ties::zoneOf).collect(Collectors.toSet());
  }

  private Map<Object, List<Edit>> adviceByZone(Verdict verdict) {
    return verdict.advice().stream()
        .collect(Collectors.groupingBy(edit -> ties.zoneOf(edit.nodeIn(model).orElseThrow())));
  }

  private Map<Object, List<Node>> blamedZones(Verdict verdict) {
    Set<Object> keys = keysOf(verdict);
    Map<Object, List<Node>> zones = new LinkedHashMap<>();
    for (Body body : model.bodies()) {
      for (Node node : body.nodes()) {
        Object key = ties.zoneOf(node);
        if (keys.contains(key) && isEditable(node)) {
          zones.computeIfAbsent(key, unused -> new ArrayList<>()).add(node);
        }
      }
    }
    return zones;
  }

  /** An edit holds only names, so none reaches the second of two nodes that share a name. */
  private boolean isEditable(Node node) {
    return Edit.setDevice(node, "").nodeIn(model).equals(Optional.of(node));
  }

  private void round(Map<Object, Search> searches) {
    Verdict verdict =
        judgeWith(searches.values().stream().flatMap(search -> search.trial().stream()).toList());
    Set<Object> failing = keysOf(verdict);
    Map<Object, List<Edit>> advice = adviceByZone(verdict);
    searches.forEach(
        (key, search) -> {
          if (search.isOver()) {
            return;
          }
          if (failing.contains(key)) {
            search.fail(advice.getOrDefault(key, List.of()));
          } else {
            search.succeed();
          }
        });
  }

  private Verdict judgeWith(List<Edit> edits) {
    Journal trial = new Journal(model);
    try {
      edits.forEach(trial::apply);
      return judge.get();
    } finally {
      trial.undo();
    }
  }
}
