package dev.settle.properties.reference;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Direction;
import dev.settle.dataflow.Link;
import dev.settle.dataflow.Merging;
import dev.settle.graph.Op;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Constraints of which a run takes only one, so that their target gets just what they share. */
record Alternatives(List<Constraint> ways) implements Constraint {
  /** Gathers the alternatives among open constraints, as a {@link Merging} defines them. */
  static List<Constraint> gather(List<Constraint> open, Merging<?> merging) {
    List<Constraint> gathered = new ArrayList<>();
    Map<List<Object>, List<Constraint>> choices = new LinkedHashMap<>();
    for (Constraint constraint : open) {
      if (constraint.carrier().filter(merging.isAlternative().negate()).isPresent()) {
        gathered.add(constraint);
      } else {
        List<Object> choice = List.of(constraint.target(), choiceOf(constraint));
        choices.computeIfAbsent(choice, unused -> new ArrayList<>()).add(constraint);
      }
    }
    choices.values().forEach(ways -> gathered.add(new Alternatives(ways)));
    return gathered;
  }

  /** A value is defined in one way, and each use of it hands it to one place. */
  private static Object choiceOf(Constraint constraint) {
    if (constraint.way() == Direction.FORWARD) {
      return Direction.FORWARD;
    }
    Optional<Use> use = constraint.carrier().flatMap(Link::use);
    if (constraint instanceof OfTransfer transfer) {
      use = Optional.of(transfer.op().input(transfer.output()));
    } else if (constraint instanceof OfBoundary boundary) {
      use = boundary.boundary().use();
    }
    return use.isPresent() ? use.get() : constraint.op();
  }

  @Override
  public Direction way() {
    return ways.get(0).way();
  }

  @Override
  public Op op() {
    return ways.get(0).op();
  }

  @Override
  public InContext<Value> target() {
    return ways.get(0).target();
  }

  @Override
  public List<InContext<Value>> sources() {
    return ways.stream().flatMap(way -> way.sources().stream()).toList();
  }

  @Override
  public boolean isOpen(Reachability reachability) {
    return true;
  }

  @Override
  public <T> T apply(Analysis<T> analysis, Reads reads) {
    return ways.stream()
        .map(way -> way.apply(analysis, reads))
        .reduce(analysis.merging().orElseThrow().common())
        .orElseThrow();
  }
}
