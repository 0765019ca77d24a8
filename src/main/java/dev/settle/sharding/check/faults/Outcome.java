package dev.settle.sharding.check.faults;

import dev.settle.lattice.sharding.Mesh;
import dev.settle.lattice.sharding.Sharding;
import dev.settle.sharding.cost.Collective;
import dev.settle.sharding.cost.Collectives;
import dev.settle.sharding.explain.Explainer;
import dev.settle.sharding.memory.DevicePeak;
import dev.settle.sharding.memory.Sizes;
import dev.settle.sharding.order.Contest;
import dev.settle.sharding.order.OrderDependence;
import dev.settle.sharding.program.Program;
import dev.settle.sharding.propagation.Propagation;
import dev.settle.sharding.propagation.Shardings;
import dev.settle.sharding.support.Lazy;
import dev.settle.sharding.support.Saturating;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.eclipse.collections.api.list.primitive.LongList;

/** The result of one propagation: the shardings, their sizes and their collectives. */
public final class Outcome {
  /** What is worked out once, from the user's program, and holds in every trial. */
  private record Common(
      Supplier<DevicePeak.Meter> meter,
      Supplier<Batch> batch,
      Supplier<Map<Integer, Contest>> contestsByValue) {}

  private final Shardings shardings;
  private final Common common;
  private final Supplier<List<Contest>> contests;
  private final Sizes sizes;
  private final List<Collective> collectives;
  private final Supplier<DevicePeak> peak;
  private final Supplier<Explainer> explainer;

  private Outcome(
      Shardings shardings,
      List<Collective> collectives,
      Common common,
      Supplier<List<Contest>> contests) {
    this.shardings = shardings;
    this.common = common;
    this.contests = contests;
    sizes = new Sizes(shardings);
    this.collectives = collectives;
    peak = Lazy.of(() -> common.meter().get().measure(shardings, collectives()));
    explainer = Lazy.of(() -> Explainer.of(shardings.program()));
  }

  private Outcome(Shardings shardings, Common common, Supplier<List<Contest>> contests) {
    this(shardings, Collectives.of(shardings).list(), common, contests);
  }

  /** Returns the outcome of the user's program. */
  public static Outcome of(Shardings shardings, Collectives collectives) {
    Program program = shardings.program();
    Supplier<List<Contest>> contests = contestsOf(shardings);
    Common common =
        new Common(
            Lazy.of(() -> new DevicePeak.Meter(program.graph())),
            Lazy.of(() -> new Batch(program)),
            Lazy.of(() -> byValue(contests.get())));
    return new Outcome(shardings, collectives.list(), common, contests);
  }

  private static Supplier<List<Contest>> contestsOf(Shardings shardings) {
    return Lazy.of(() -> OrderDependence.of(shardings).contests());
  }

  /** Propagates again with some changes. Values and ops keep their numbers. */
  public Outcome after(List<Change> changes) {
    Map<Integer, Sharding> annotations = new HashMap<>();
    Program changed = program();
    for (Change change : changes) {
      if (change instanceof Change.Annotate annotate) {
        annotations.put(annotate.value(), annotate.sharding());
      } else if (change instanceof Change.MapShards map) {
        changed = changed.withRule(map.op(), map.rule());
      }
    }
    // Preparation copied each closed constraint to its input, so the copies change with it.
    for (int value = 0; value < changed.valueCount(); value++) {
      Sharding copied = annotations.get(changed.annotationSource(value));
      if (copied != null) {
        annotations.putIfAbsent(value, copied);
      }
    }
    Shardings next = Propagation.run(changed.withAnnotations(annotations));
    return new Outcome(next, common, contestsOf(next));
  }

  /** Returns the program. */
  public Program program() {
    return shardings.program();
  }

  /** Returns the bytes that collectives deliver to each device in one run. */
  public long traffic() {
    return collectives.stream().mapToLong(Collective::totalBytes).reduce(0, Saturating::add);
  }

  /** Returns the peak of memory, which is measured at the first call. */
  public DevicePeak peak() {
    return peak.get();
  }

  Sharding of(int value) {
    return shardings.of(value);
  }

  Sizes sizes() {
    return sizes;
  }

  List<Collective> collectives() {
    return collectives;
  }

  Explainer explainer() {
    return explainer.get();
  }

  List<Contest> contests() {
    return contests.get();
  }

  /** Returns the contest that decides a value of the user's program, if the order of ops does. */
  Optional<Contest> contestOver(int value) {
    return Optional.ofNullable(common.contestsByValue().get().get(value));
  }

  static int[] decidedBy(Contest contest) {
    return contest.decided().stream().flatMapToInt(row -> row.values().primitiveStream()).toArray();
  }

  private static Map<Integer, Contest> byValue(List<Contest> contests) {
    Map<Integer, Contest> byValue = new HashMap<>();
    for (Contest contest : contests) {
      IntStream.of(decidedBy(contest)).forEach(value -> byValue.putIfAbsent(value, contest));
      byValue.put(contest.value(), contest);
    }
    return byValue;
  }

  Batch batch() {
    return common.batch().get();
  }

  /** Returns the mesh that a value is on or, if nothing reached it, the largest. */
  Mesh meshOf(int value) {
    Mesh own = of(value).mesh();
    return own.isEmpty()
        ? program().meshes().stream().max(Comparator.comparingInt(Mesh::devices)).orElse(own)
        : own;
  }

  /** Returns whether a value is computed and kept, unlike a dead one or a copy of a constant. */
  boolean isStored(int value) {
    return !program().isConstantCopy(value)
        && program().definer(value).filter(shardings::isDead).isEmpty();
  }

  /** Returns a tensor's shape. Any other value has none. */
  LongList shape(int value) {
    return program().shape(value);
  }
}
