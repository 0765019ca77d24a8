package dev.settle.sharding.explain;

import dev.settle.graph.sharding.ShardingRule;
import dev.settle.lattice.sharding.Axes;
import dev.settle.lattice.sharding.Axis;
import dev.settle.lattice.sharding.Sharding;
import dev.settle.sharding.program.OpInstance;
import dev.settle.sharding.program.Program;
import dev.settle.sharding.propagation.StepListener;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.eclipse.collections.api.factory.primitive.IntObjectMaps;
import org.eclipse.collections.api.map.primitive.MutableIntObjectMap;
import org.jspecify.annotations.Nullable;

/** Listens to a propagation, and keeps a {@link Link} for every axis that a value gains. */
final class Provenance implements StepListener {
  private final Program program;
  private final MutableIntObjectMap<List<Link>> links = IntObjectMaps.mutable.empty();
  private final MutableIntObjectMap<Sharding> beforeTrim = IntObjectMaps.mutable.empty();

  Provenance(Program program) {
    this.program = program;
    // A copy's link needs its source's, so the annotations that the user wrote come first.
    for (int value = 0; value < program.valueCount(); value++) {
      if (program.annotationSource(value) == value) {
        addAnnotation(value);
      }
    }
    for (int value = 0; value < program.valueCount(); value++) {
      if (program.annotationSource(value) != value) {
        addAnnotation(value);
      }
    }
  }

  /** Returns the latest link that brought an axis, or a part of it, to a dimension. */
  Optional<Link> find(int value, int dimension, Axis axis) {
    List<Link> own = links.getIfAbsent(value, List::of);
    for (int i = own.size() - 1; i >= 0; i--) {
      Link link = own.get(i);
      if (link.dimension() == dimension && link.axis().conflictsWith(axis)) {
        return Optional.of(link);
      }
    }
    return Optional.empty();
  }

  /** Returns what a value had before the cut at the end, if that took anything. */
  Optional<Sharding> beforeTrim(int value) {
    return Optional.ofNullable(beforeTrim.get(value));
  }

  @Override
  public void step(OpInstance op, List<Sharding> before, List<Sharding> after) {
    // Parents are what the values had before the step, so nothing is added until all are found.
    List<Link> made = new ArrayList<>();
    for (int tensor = 0; tensor < after.size(); tensor++) {
      Sharding now = after.get(tensor);
      for (int dimension = 0; dimension < now.rank(); dimension++) {
        for (Axis axis : gained(before.get(tensor).axes(dimension), now.axes(dimension))) {
          made.add(passed(op, before, tensor, dimension, axis));
        }
      }
    }
    made.forEach(this::add);
  }

  @Override
  public void groupWrite(int source, int value, Sharding before, Sharding after) {
    for (int dimension = 0; dimension < after.rank(); dimension++) {
      for (Axis axis : gained(before.axes(dimension), after.axes(dimension))) {
        Link parent = find(source, dimension, axis).orElseThrow();
        add(
            new Link(
                program, Link.Kind.GROUP, new Dimension(value, dimension), axis, null, parent));
      }
    }
  }

  @Override
  public void trim(int value, Sharding before, Sharding after) {
    beforeTrim.put(value, before);
  }

  private void addAnnotation(int value) {
    Sharding annotation = program.annotation(value).orElse(null);
    if (annotation == null) {
      return;
    }
    int source = program.annotationSource(value);
    for (int dimension = 0; dimension < annotation.rank(); dimension++) {
      Dimension target = new Dimension(value, dimension);
      for (Axis axis : annotation.axes(dimension)) {
        Link parent = source == value ? null : find(source, dimension, axis).orElse(null);
        if (parent != null) {
          add(new Link(program, Link.Kind.COPY, target, axis, null, parent));
          continue;
        }
        // The source is a body's argument if it lacks the axis, since those leave out manual axes.
        OpInstance border = source == value ? null : program.definer(source).orElse(null);
        Link.Kind kind = border == null ? Link.Kind.ANNOTATION : Link.Kind.MANUAL;
        add(new Link(program, kind, target, axis, border, null));
      }
    }
  }

  /**
   * Finds the tensor that gave an axis. As in the step, that is the largest, and then the first.
   */
  private Link passed(OpInstance op, List<Sharding> before, int tensor, int dimension, Axis axis) {
    ShardingRule rule = op.rule().orElseThrow();
    @Nullable Link parent = null;
    int giver = -1;
    for (int factor : rule.factorsOf(tensor, dimension)) {
      for (int other = 0; other < before.size(); other++) {
        int shared = other == tensor ? -1 : rule.dimensionOf(other, factor);
        if (shared >= 0
            && before.get(other).axes(shared).conflictsWith(axis)
            && (giver < 0 || rule.tensorSize(other) > rule.tensorSize(giver))) {
          parent = find(op.tensor(other), shared, axis).orElseThrow();
          giver = other;
        }
      }
    }
    Link.Kind kind = giver < 0 ? Link.Kind.MANUAL : direction(op, giver, tensor);
    return new Link(program, kind, new Dimension(op.tensor(tensor), dimension), axis, op, parent);
  }

  private static Link.Kind direction(OpInstance op, int from, int to) {
    boolean fromOperand = from < op.operandCount();
    if (fromOperand == (to < op.operandCount())) {
      return Link.Kind.SIDEWAYS;
    }
    return fromOperand ? Link.Kind.FORWARD : Link.Kind.BACKWARD;
  }

  private static List<Axis> gained(Axes before, Axes after) {
    return before.equals(after)
        ? List.of()
        : after.list().stream().filter(axis -> !before.list().contains(axis)).toList();
  }

  private void add(Link link) {
    links.getIfAbsentPut(link.value(), ArrayList::new).add(link);
  }
}
