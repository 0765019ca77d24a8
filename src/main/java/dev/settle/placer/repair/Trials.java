package dev.settle.placer.repair;

import dev.settle.placer.Edit;
import dev.settle.placer.Journal;
import dev.settle.tensorflow.Body;
import dev.settle.tensorflow.Model;
import dev.settle.tensorflow.Node;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * Runs the searches of all components that have an error side by side, one run of the Placer a
 * round.
 */
final class Trials {
  /** How many nodes may be placed in all to make cures smaller. Finding one is never cut short. */
  private static final int BUDGET = 50_000;

  /** What a run of the Placer costs on an empty model, in nodes. */
  private static final int OVERHEAD = 50;

  /** The fewest rounds that are spent on smaller cures, however large the model is. */
  private static final int FEWEST_ROUNDS = 4;

  private final Model model;
  private final TargetDevices targets;
  private final Supplier<RemainingErrors> evaluate;
  private final Decomposition parts;
  private final Set<Object> incurable = new HashSet<>();
  private int roundsLeft;
  private boolean isExhaustive = true;

  Trials(
      Model model, Decomposition parts, TargetDevices targets, Supplier<RemainingErrors> evaluate) {
    this.model = model;
    this.targets = targets;
    this.evaluate = evaluate;
    this.parts = parts;
    roundsLeft = Math.max(FEWEST_ROUNDS, BUDGET / (model.nodeCount() + OVERHEAD));
  }

  /** Returns whether every search so far has tried all smaller cures. */
  boolean isExhaustive() {
    return isExhaustive;
  }

  /** Returns the best edits for the components that have an error. The model is left as it is. */
  List<Edit> cure(RemainingErrors remaining) {
    Map<Object, RepairSearch> searches = new LinkedHashMap<>();
    Map<Object, List<Edit>> advice = adviceByComponent(remaining);
    blamedComponents(remaining)
        .forEach(
            (key, nodes) -> {
              Component component = new Component(nodes, parts, targets, remaining);
              List<Edit> hints = advice.getOrDefault(key, List.of());
              searches.put(key, new RepairSearch(component, hints, roundsLeft));
            });
    Collection<RepairSearch> all = searches.values();
    while (all.stream().anyMatch(RepairSearch::seeksCure)) {
      round(searches);
    }
    for (; roundsLeft > 0 && !all.stream().allMatch(RepairSearch::isOver); roundsLeft--) {
      round(searches);
    }
    isExhaustive &= all.stream().allMatch(RepairSearch::isExhaustive);
    List<Edit> edits = new ArrayList<>();
    searches.forEach(
        (key, search) -> {
          if (search.hasCure()) {
            edits.addAll(search.best());
          } else {
            incurable.add(key);
            search.best().stream()
                .filter(edit -> !remaining.isSpare(edit.nodeIn(model).orElseThrow().body()))
                .forEach(edits::add);
          }
        });
    return edits;
  }

  private Set<Object> keysOf(RemainingErrors remaining) {
    return remaining.blamed().stream().map(parts::componentOf).collect(Collectors.toSet());
  }

  private Map<Object, List<Edit>> adviceByComponent(RemainingErrors remaining) {
    return remaining.advice().stream()
        .collect(
            Collectors.groupingBy(edit -> parts.componentOf(edit.nodeIn(model).orElseThrow())));
  }

  private Map<Object, List<Node>> blamedComponents(RemainingErrors remaining) {
    Set<Object> keys = new HashSet<>(keysOf(remaining));
    keys.removeAll(incurable);
    Map<Object, List<Node>> components = new LinkedHashMap<>();
    for (Body body : model.bodies()) {
      for (Node node : body.nodes()) {
        Object key = parts.componentOf(node);
        if (keys.contains(key) && remaining.isEditable(node)) {
          components.computeIfAbsent(key, unused -> new ArrayList<>()).add(node);
        }
      }
    }
    return components;
  }

  private void round(Map<Object, RepairSearch> searches) {
    RemainingErrors remaining =
        evaluateWith(
            searches.values().stream().flatMap(search -> search.trial().stream()).toList());
    Set<Object> failing = keysOf(remaining);
    Map<Object, List<Edit>> advice = adviceByComponent(remaining);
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

  private RemainingErrors evaluateWith(List<Edit> edits) {
    Journal trial = new Journal(model);
    try {
      edits.forEach(trial::apply);
      return evaluate.get();
    } finally {
      trial.undo();
    }
  }
}
