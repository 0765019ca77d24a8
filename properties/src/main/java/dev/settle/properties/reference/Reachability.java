package dev.settle.properties.reference;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Direction;
import dev.settle.dataflow.OpAnalysis;
import dev.settle.graph.Block;
import dev.settle.graph.Op;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import dev.settle.graph.flow.Guard;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The blocks, ops, edges and values that can run, given what the deciding analyses know. */
public final class Reachability {
  private final ConstraintSystem system;
  private final List<Analysis<?>> deciders;
  private final Reads reads;
  private final Set<InContext<?>> reached = new HashSet<>();
  private final Set<GuardedEdge> open = new HashSet<>();

  /** Finds what can run when the analyses have the given facts. */
  public Reachability(ConstraintSystem system, List<OpAnalysis<?>> analyses, Facts facts) {
    this.system = system;
    this.deciders = decidersAmong(analyses);
    this.reads = new Reads(system, facts);
    reached.addAll(system.entryPoints);
    reached.add(new InContext<>(List.of(), system.graph.module()));
    grow();
  }

  static List<Analysis<?>> decidersAmong(List<OpAnalysis<?>> analyses) {
    List<Analysis<?>> deciders = new ArrayList<>();
    for (OpAnalysis<?> analysis : analyses) {
      if (analysis instanceof Analysis<?> sparse && sparse.decider().isPresent()) {
        deciders.add(sparse);
      }
    }
    return deciders;
  }

  /** Catches up with facts that have grown. */
  void grow() {
    int known;
    do {
      known = reached.size() + open.size();
      system.instances.values().forEach(this::visit);
      for (Constraint constraint : system.constraints(Direction.FORWARD)) {
        if (constraint.isOpen(this)
            && !(constraint instanceof Constraint.OfLink link && !arrives(link.source()))) {
          reached.add(constraint.target());
        }
      }
    } while (reached.size() + open.size() > known);
  }

  boolean has(InContext<?> place) {
    return reached.contains(place);
  }

  boolean isOpen(GuardedEdge edge) {
    return open.contains(edge);
  }

  /** Returns the ops that are reached in some context. */
  public Set<Op> ops() {
    return system.instances.keySet().stream()
        .filter(this::has)
        .map(InContext::item)
        .collect(Collectors.toSet());
  }

  Set<Value> values() {
    Set<Value> values = new HashSet<>();
    for (InContext<?> place : reached) {
      List<Value> defined = List.of();
      if (place.item() instanceof Op op) {
        defined = op.results();
      } else if (place.item() instanceof Block block) {
        defined = block.arguments();
      }
      defined.stream().filter(value -> arrives(place.with(value))).forEach(values::add);
    }
    return values;
  }

  /** With nothing to decide branches, every value counts as arriving. */
  private boolean arrives(InContext<Value> value) {
    return deciders.isEmpty() || has(value);
  }

  private void visit(OpInstance instance) {
    InContext<Op> site = instance.site;
    if (!has(site) && has(site.with(site.item().block())) && hasItsInputs(instance)) {
      reached.add(site);
    }
    if (system.isCut(instance)) {
      return;
    }
    instance.edges.forEach(this::visit);
    instance.assumedEdges.forEach(this::visit);
  }

  private void visit(GuardedEdge edge) {
    if (!isOpen(edge) && has(edge.owner) && has(edge.from) && mayPass(edge)) {
      open.add(edge);
      edge.to.ifPresent(reached::add);
    }
  }

  private boolean mayPass(GuardedEdge edge) {
    return !(edge.guard instanceof Guard.Test test)
        || deciders.stream().allMatch(decider -> mayPass(decider, test, edge));
  }

  private <T> boolean mayPass(Analysis<T> decider, Guard.Test test, GuardedEdge edge) {
    T fact = reads.at(edge.tester().item(), decider, edge.tested(test.value()));
    return decider.decider().orElseThrow().test(fact, test);
  }

  /** Only an op of a TensorFlow graph waits, for its operands and all that its regions capture. */
  private boolean hasItsInputs(OpInstance instance) {
    Op op = instance.site.item();
    OpInstance holder = system.instances.get(instance.site.with(op.block().owner()));
    if (holder == null || !holder.graphs.contains(op.block()) || op.next().isEmpty()) {
      return true;
    }
    Predicate<Use> hasArrived = use -> arrives(instance.site.with(use.value()));
    if (instance.sufficient.isPresent()) {
      return instance.sufficient.get().isEmpty()
          || instance.sufficient.get().stream().anyMatch(hasArrived);
    }
    return op.preOrder().stream()
        .flatMap(inner -> inner.inputs().stream())
        .filter(use -> !use.value().owner().isWithin(op))
        .allMatch(hasArrived);
  }
}
