package dev.settle.placer.repair;

import dev.settle.placer.Edit;
import dev.settle.tensorflow.Model;
import dev.settle.tensorflow.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jgrapht.alg.util.UnionFind;

/**
 * Decides which of a cure's edits each finding shows.
 *
 * <p>A finding gets all the edits of each component that it touches, as the Placer has confirmed
 * just those together. But if a thousand findings touch one component with a thousand edits, that
 * is a million lines. There each gets only the edits at and next to its own nodes.
 */
final class EditAttribution {
  /** Up to this product of findings and edits, each finding gets the whole of a component. */
  private static final int MOST_REPEATS = 10_000;

  /** A longer run of tied, edited nodes is not repeated in each finding that borders on it. */
  private static final int LONGEST_RUN = 100;

  private final Model model;
  private final Cure cure;
  private final Map<Object, List<Edit>> byComponent = new LinkedHashMap<>();
  private final Map<Node, List<Edit>> byNode = new LinkedHashMap<>();
  private final Map<Node, Set<Node>> runs = new HashMap<>();
  private final Map<Object, Integer> claims = new HashMap<>();

  /** The model has the edits applied. */
  EditAttribution(Model model, Cure cure, List<Edit> edits) {
    this.model = model;
    this.cure = cure;
    for (Edit edit : edits) {
      byComponent.computeIfAbsent(cure.componentOf(edit), key -> new ArrayList<>()).add(edit);
      edit.nodeIn(model)
          .ifPresent(node -> byNode.computeIfAbsent(node, key -> new ArrayList<>()).add(edit));
    }
  }

  /** What one finding is about: its nodes, and the components with edits that they lie in. */
  record Claim(Set<Node> nodes, Set<Object> components) {}

  /** Registers a finding by the nodes that it names and the edits that it suggests. */
  Claim claim(Set<Node> named, List<Edit> suggested) {
    Set<Node> nodes = new LinkedHashSet<>(named);
    suggested.forEach(edit -> edit.nodeIn(model).ifPresent(nodes::add));
    Set<Object> components = new LinkedHashSet<>();
    if (!byComponent.isEmpty()) {
      nodes.forEach(node -> components.add(cure.componentOf(node)));
      suggested.forEach(edit -> components.add(cure.componentOf(edit)));
      components.removeIf(component -> !byComponent.containsKey(component));
    }
    components.forEach(component -> claims.merge(component, 1, Integer::sum));
    return new Claim(nodes, components);
  }

  /** Returns whether a node lies in a component that has edits and no finding yet. */
  boolean isUnclaimed(Node node) {
    Object component = cure.componentOf(node);
    return byComponent.containsKey(component) && !claims.containsKey(component);
  }

  /**
   * Returns the edits of each claim, those of its own nodes first. Every edit goes to some claim.
   */
  List<Set<Edit>> dealTo(List<Claim> all) {
    if (claims.keySet().stream().anyMatch(this::isCrowded)) {
      findRuns();
    }
    List<Set<Edit>> shares = all.stream().map(this::shareOf).toList();
    Set<Edit> dealt = new HashSet<>();
    shares.forEach(dealt::addAll);
    Set<Object> swept = new HashSet<>();
    for (int i = 0; i < all.size(); i++) {
      for (Object component : all.get(i).components) {
        if (swept.add(component)) {
          editsOf(component).stream().filter(dealt::add).forEach(shares.get(i)::add);
        }
      }
    }
    return shares;
  }

  private Set<Edit> shareOf(Claim claim) {
    Set<Edit> share = new LinkedHashSet<>();
    for (Node node : claim.nodes) {
      share.addAll(byNode.getOrDefault(node, List.of()));
    }
    for (Node node : claim.nodes) {
      for (Node neighbour : runs.getOrDefault(node, Set.of())) {
        share.addAll(byNode.getOrDefault(neighbour, List.of()));
      }
    }
    for (Object component : claim.components) {
      if (share.isEmpty() || !isCrowded(component)) {
        share.addAll(editsOf(component));
      }
    }
    return share;
  }

  private List<Edit> editsOf(Object component) {
    return byComponent.getOrDefault(component, List.of());
  }

  private boolean isCrowded(Object component) {
    long findings = claims.getOrDefault(component, 0);
    return findings > 1 && findings * editsOf(component).size() > MOST_REPEATS;
  }

  /** Edited nodes that are tied to each other get their device together. */
  private void findRuns() {
    UnionFind<Node> tied = new UnionFind<>(byNode.keySet());
    for (Node node : byNode.keySet()) {
      for (String label : node.colocations()) {
        node.body().node(label).filter(byNode::containsKey).ifPresent(to -> tied.union(node, to));
      }
    }
    Map<Node, Set<Node>> byRoot = new HashMap<>();
    for (Node node : byNode.keySet()) {
      Set<Node> run = byRoot.computeIfAbsent(tied.find(node), root -> new LinkedHashSet<>());
      run.add(node);
      runs.put(node, run);
    }
    runs.values().removeIf(run -> run.size() > LONGEST_RUN);
  }
}
