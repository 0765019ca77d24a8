package dev.settle.jit.deadness;

import dev.settle.jit.deadness.Predicate.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What each kind of node makes of the predicates of its inputs. */
final class NodeRules {
  /** The meaning of a symbol: a tensor has a value. True is 1. */
  private record HasValue(Object tensor, int value) {}

  /** The meaning of a symbol: a node's output is alive, for reasons that are not known. */
  private record IsAlive(int node) {}

  private final SignalGraph graph;
  private final Predicates predicates;

  NodeRules(SignalGraph graph, Predicates predicates) {
    this.graph = graph;
    this.predicates = predicates;
  }

  /** Returns the predicate of a node that has no back edge. It may add to {@code inputs}. */
  Predicate apply(int node, List<Predicate> inputs) {
    Role role = graph.role(node);
    if (role == Role.Simple.MERGE) {
      return predicates.or(inputs);
    }
    if (role == Role.Simple.CONTROL_TRIGGER) {
      return predicates.constant(true);
    }
    if (role == Role.Simple.RECEIVE) {
      inputs.add(alive(node));
    } else if (role instanceof Role.Arm arm) {
      addConditions(arm, inputs);
    }
    return predicates.and(inputs);
  }

  private void addConditions(Role.Arm arm, List<Predicate> to) {
    if (!arm.selector().isIndex()) {
      Predicate isTrue = hasValue(arm.selector(), 1);
      to.add(arm.port() == 1 ? isTrue : predicates.not(isTrue));
      return;
    }
    for (int earlier = 0; earlier < arm.port(); earlier++) {
      to.add(predicates.not(hasValue(arm.selector(), earlier)));
    }
    // The last arm also takes every index that is out of range.
    if (arm.port() < arm.arms() - 1) {
      to.add(hasValue(arm.selector(), arm.port()));
    }
  }

  private Predicate hasValue(Role.Selector selector, int value) {
    if (selector.constant().isPresent()) {
      long constant = selector.constant().getAsLong();
      return predicates.constant(selector.isIndex() ? constant == value : constant != 0);
    }
    String text = selector.isIndex() ? "(" + selector.name() + "=" + value + ")" : selector.name();
    return predicates.symbol(new HasValue(selector.tensor(), value), text);
  }

  /** Returns whether a node brings a symbol in, whether or not its inputs have it. */
  static boolean introduces(SignalGraph graph, int node, Predicate symbol) {
    if (symbol.meaning() instanceof HasValue test) {
      return graph.role(node) instanceof Role.Arm arm
          && arm.selector().tensor().equals(test.tensor());
    }
    return symbol.meaning().equals(new IsAlive(node));
  }

  /** Returns the symbol that stands for a node's own liveness. */
  Predicate alive(int node) {
    return predicates.symbol(new IsAlive(node), "alive(" + graph.names().apply(node) + ")");
  }

  /**
   * Returns the condition on which a loop goes round again, if what comes back to a head is its
   * symbol AND something that does not depend on that symbol.
   */
  Optional<Predicate> step(Predicate symbol, Predicate backEdge) {
    List<Predicate> others = new ArrayList<>(backEdge.operands());
    if (backEdge.kind() != Kind.AND
        || !others.removeIf(symbol::equals)
        || others.stream().anyMatch(other -> other.contains(symbol))) {
      return Optional.empty();
    }
    return Optional.of(predicates.and(others));
  }
}
