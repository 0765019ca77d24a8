package dev.settle.properties;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Direction;
import dev.settle.graph.Block;
import dev.settle.graph.Op;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import dev.settle.graph.flow.Guard;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The blocks, ops, edges and values that can run, given what the deciding analyses know. */
final class Reach {
  private final Constraints constraints;
  private final List<Analysis<?>> deciders;
  private final Facts facts;
  private final Set<At<?>> reached = new HashSet<>();
  private final Set<Passage> open = new HashSet<>();

  Reach(Constraints constraints, List<Analysis<?>> analyses, Facts facts) {
    this.constraints = constraints;
    this.deciders = analyses.stream().filter(analysis -> analysis.decider().isPresent()).toList();
    this.facts = facts;
    reached.addAll(constraints.entryPoints);
    reached.add(new At<>(List.of(), constraints.graph.module()));
    grow();
  }

  /** Catches up with facts that have grown. */
  void grow() {
    int known;
    do {
      known = reached.size() + open.size();
      constraints.sites.values().forEach(this::visit);
      for (Rule rule : constraints.rules(Direction.FORWARD)) {
        if (rule.isOpen(this) && !(rule instanceof Rule.Carried link && !arrives(link.source()))) {
          reached.add(rule.target());
        }
      }
    } while (reached.size() + open.size() > known);
  }

  boolean has(At<?> place) {
    return reached.contains(place);
  }

  boolean isOpen(Passage passage) {
    return open.contains(passage);
  }

  Set<Op> ops() {
    return constraints.sites.keySet().stream()
        .filter(this::has)
        .map(At::item)
        .collect(Collectors.toSet());
  }

  Set<Value> values() {
    Set<Value> values = new HashSet<>();
    for (At<?> place : reached) {
      List<Value> defined = List.of();
      if (place.item() instanceof Op op) {
        defined = op.results();
      } else if (place.item() instanceof Block block) {
        defined = block.arguments();
      }
      defined.stream().filter(value -> arrives(place.beside(value))).forEach(values::add);
    }
    return values;
  }

  /** With nothing to decide branches, every value counts as arriving. */
  private boolean arrives(At<Value> value) {
    return deciders.isEmpty() || has(value);
  }

  private void visit(OpEdges edges) {
    At<Op> site = edges.site;
    if (!has(site) && has(site.beside(site.item().block())) && hasItsInputs(edges)) {
      reached.add(site);
    }
    for (Passage passage : edges.passages) {
      if (!isOpen(passage) && has(site) && has(passage.from) && mayPass(passage)) {
        open.add(passage);
        passage.to.ifPresent(reached::add);
      }
    }
  }

  private boolean mayPass(Passage passage) {
    return !(passage.guard instanceof Guard.Test test)
        || deciders.stream()
            .allMatch(decider -> mayPass(decider, test, passage.tested(test.value())));
  }

  private <T> boolean mayPass(Analysis<T> decider, Guard.Test test, At<Value> value) {
    return decider.decider().orElseThrow().test(facts.get(decider, value), test);
  }

  /** Only an op of a TensorFlow graph waits, for its operands and all that its regions capture. */
  private boolean hasItsInputs(OpEdges edges) {
    Op op = edges.site.item();
    OpEdges holder = constraints.sites.get(edges.site.beside(op.block().owner()));
    if (holder == null || !holder.graphs.contains(op.block()) || op.next().isEmpty()) {
      return true;
    }
    Predicate<Use> hasArrived = use -> arrives(edges.site.beside(use.value()));
    if (edges.sufficient.isPresent()) {
      return edges.sufficient.get().isEmpty()
          || edges.sufficient.get().stream().anyMatch(hasArrived);
    }
    return op.preOrder().stream()
        .flatMap(inner -> inner.inputs().stream())
        .filter(use -> !use.value().owner().isWithin(op))
        .allMatch(hasArrived);
  }
}
