package dev.settle.sharding.check.faults;

import dev.settle.lattice.sharding.Axes;
import dev.settle.lattice.sharding.Axis;
import dev.settle.lattice.sharding.Mesh;
import dev.settle.lattice.sharding.Sharding;
import dev.settle.sharding.explain.Link;
import dev.settle.sharding.program.OpInstance;
import dev.settle.sharding.program.Program;
import dev.settle.sharding.source.ValueNames;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.eclipse.collections.api.list.primitive.LongList;

/** Makes the shardings and changes that are worth a trial, and that JAX can express. */
final class Proposals {
  /** What JAX puts in the name of each op that computes a gradient. */
  private static final String BACKWARD_PASS = "transpose(";

  private final Outcome outcome;
  private final Program program;

  Proposals(Outcome outcome) {
    this.outcome = outcome;
    program = outcome.program();
  }

  /** Joins the n-th cures of all sites, since one line of Python makes all of them. */
  static List<List<Change>> together(
      List<FaultSite> fault, Function<FaultSite, List<List<Change>>> cures) {
    List<Set<Change>> joined = new ArrayList<>();
    for (FaultSite site : fault) {
      List<List<Change>> own = cures.apply(site);
      for (int index = 0; index < own.size(); index++) {
        if (index == joined.size()) {
          joined.add(new LinkedHashSet<>());
        }
        joined.get(index).addAll(own.get(index));
      }
    }
    return joined.stream().map(List::copyOf).toList();
  }

  /** Returns the change that annotates a value, or none if JAX would refuse it. */
  List<Change> annotate(int value, Sharding sharding) {
    int target = program.annotationSource(value);
    LongList shape = outcome.shape(target);
    if (sharding.rank() != shape.size() || isManual(program, target) || isOutOfReach(target)) {
      return List.of();
    }
    for (int dimension = 0; dimension < shape.size(); dimension++) {
      Axes axes = sharding.axes(dimension);
      if (shape.get(dimension) % axes.shards() != 0
          || axes.list().stream().anyMatch(Axis::isSubAxis)) {
        return List.of();
      }
    }
    Mesh mesh = sharding.mesh().isEmpty() ? outcome.meshOf(value) : sharding.mesh();
    Sharding closed = Sharding.closed(mesh, sharding.axes());
    boolean isNew = !program.annotation(target).equals(Optional.of(closed));
    return isNew ? List.of(new Change.Annotate(target, closed)) : List.of();
  }

  /** No line of Python holds a gradient that JAX derives, or one use's copy of a constant. */
  private boolean isOutOfReach(int value) {
    if (program.annotation(value).isPresent()) {
      return false;
    }
    Optional<String> name =
        program
            .definer(value)
            .filter(op -> op.kind() != OpInstance.Kind.RESULT)
            .flatMap(op -> ValueNames.source(op).name());
    return program.isConstantCopy(value) || name.orElse("").contains(BACKWARD_PASS);
  }

  /** Changes the annotations that a value's axes come from, so that it would get {@code wanted}. */
  List<Change> redirect(int value, Sharding wanted) {
    if (wanted.rank() != outcome.of(value).rank()) {
      return List.of();
    }
    Map<Integer, Sharding> origins = new LinkedHashMap<>();
    for (Link link : outcome.explainer().links(value)) {
      Axes axes = wanted.axes(link.dimension());
      int origin = link.origin().value();
      if (outcome.shape(origin).equals(outcome.shape(value))
          && link.origin().dimension() == link.dimension()) {
        origins.put(origin, wanted);
      } else if (!axes.equals(outcome.of(value).axes(link.dimension()))) {
        Sharding before = origins.getOrDefault(origin, outcome.of(origin));
        origins.put(origin, moved(before, link.origin().dimension(), axes));
      }
    }
    List<Change> changes = new ArrayList<>();
    origins.forEach((origin, sharding) -> changes.addAll(annotate(origin, sharding)));
    return changes;
  }

  /** Returns a sharding with {@code axes} in one dimension, and none of them in any other. */
  static Sharding moved(Sharding sharding, int dimension, Axes axes) {
    Sharding result = sharding;
    for (int other = 0; other < sharding.rank(); other++) {
      List<Axis> kept =
          sharding.axes(other).list().stream().filter(axis -> !axes.conflictsWith(axis)).toList();
      result = result.withAxes(other, other == dimension ? axes : Axes.of(kept));
    }
    return result;
  }

  /** Returns a value's sharding with as many of the unused axes in one dimension as divide it. */
  Sharding spread(int value, Sharding sharding, int dimension, List<Axis> offered) {
    Axes axes = sharding.axes(dimension);
    for (Axis axis : offered) {
      boolean isUsed = sharding.axes().stream().anyMatch(used -> used.conflictsWith(axis));
      boolean divides = outcome.shape(value).get(dimension) % (axes.shards() * axis.size()) == 0;
      if (!isUsed && divides && axis.size() > 1) {
        axes = axes.concat(Axes.of(axis));
      }
    }
    return Sharding.closed(outcome.meshOf(value), sharding.withAxes(dimension, axes).axes());
  }

  /** Returns whether a value is in the body of a manual computation, or at its border. */
  static boolean isManual(Program program, int value) {
    for (Optional<OpInstance> op = program.definer(value); op.isPresent(); op = op.get().parent()) {
      if (!op.get().manualAxes().isEmpty()) {
        return true;
      }
    }
    return false;
  }
}
