package dev.settle.sharding;

import dev.settle.graph.InputException;
import dev.settle.graph.OpGraph;
import dev.settle.graph.sharding.Annotations;
import dev.settle.lattice.sharding.Axes;
import dev.settle.lattice.sharding.Sharding;
import dev.settle.sharding.check.CheckOptions;
import dev.settle.sharding.check.ShardingCheck;
import dev.settle.sharding.cost.Collective;
import dev.settle.sharding.cost.Collectives;
import dev.settle.sharding.memory.DevicePeak;
import dev.settle.sharding.memory.SignatureBytes;
import dev.settle.sharding.program.Program;
import dev.settle.sharding.program.Row;
import dev.settle.sharding.propagation.Propagation;
import dev.settle.sharding.propagation.Shardings;
import dev.settle.sharding.source.ValueLookup;
import dev.settle.sharding.support.Lazy;
import dev.settle.sharding.why.Why;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.eclipse.collections.api.list.primitive.LongList;

/**
 * How XLA would shard a program that JAX has lowered, and what that costs. Costs are worked out
 * when they are first asked for, so an instance is for one thread.
 */
public final class ShardingPrediction {
  private final ShardingOptions options;
  private final Shardings shardings;
  private final Supplier<Collectives> collectives;
  private final Supplier<DevicePeak> peak;

  private ShardingPrediction(ShardingOptions options, Shardings shardings) {
    this.options = options;
    this.shardings = shardings;
    collectives = Lazy.of(() -> Collectives.of(shardings));
    peak =
        Lazy.of(
            () ->
                new DevicePeak.Meter(shardings.program().graph())
                    .measure(shardings, collectives()));
  }

  /** Predicts a program as it is written. See {@link #of(OpGraph, ShardingOptions)}. */
  public static ShardingPrediction of(OpGraph graph) {
    return of(graph, ShardingOptions.DEFAULT);
  }

  /**
   * Predicts a program. The graph is not edited.
   *
   * @throws InputException with the cause and what to do, if the program has no mesh, has dynamic
   *     shapes or a malformed annotation, or if the options do not fit it
   */
  public static ShardingPrediction of(OpGraph graph, ShardingOptions options) {
    Annotations annotations = Annotations.of(graph);
    if (!Unsupported.hasMesh(annotations)) {
      Unsupported.refuseWithoutMesh(graph, options);
    }
    Unsupported.refuseDynamicShapes(graph);
    OpGraph resized = graph;
    if (!options.axisSizes().isEmpty()) {
      try {
        resized = annotations.withAxisSizes(options.axisSizes());
      } catch (IllegalArgumentException e) {
        throw new InputException("cannot resize the mesh", String.valueOf(e.getMessage()), e);
      }
      annotations = Annotations.of(resized);
    }
    Program program = prepare(resized, annotations, options, Map.of());
    if (!options.shardings().isEmpty()) {
      program =
          prepare(
              resized,
              annotations,
              options,
              Overrides.resolve(program, annotations, options.shardings()));
    }
    return new ShardingPrediction(options, Propagation.run(program));
  }

  /**
   * Returns whether a graph is meant for several devices: it has a mesh, or the older annotations
   * that {@link #of} refuses.
   *
   * @throws InputException if an annotation is malformed
   */
  public static boolean isSharded(OpGraph graph) {
    return Unsupported.hasMesh(Annotations.of(graph))
        || Unsupported.firstGspmdAnnotation(graph).isPresent();
  }

  private static Program prepare(
      OpGraph graph, Annotations annotations, ShardingOptions options, Map<Row.Key, Sharding> set) {
    return Program.of(graph, annotations, new Program.Options(!options.shardyOnly(), set));
  }

  /** Returns the options that it was made with. */
  public ShardingOptions options() {
    return options;
  }

  /** Returns the prepared program. Under other axis sizes, its graph is a copy of the user's. */
  public Program program() {
    return shardings.program();
  }

  /** Returns the sharding of every value. */
  public Shardings shardings() {
    return shardings;
  }

  /**
   * Returns the sharding of a value such as {@code %5} or {@code params['w']}. A constant has one
   * for each different way that it is used, and none if it is unused.
   *
   * @throws InputException if the name stands for no value, or for several
   */
  public List<Sharding> shardingsOf(String value) {
    Row row = new ValueLookup(program()).find(value);
    return row.values().collect(shardings::of).distinct().toList();
  }

  /** Returns the collectives, in the order of their ops. One in a loop is listed once. */
  public List<Collective> collectives() {
    return collectives.get().list();
  }

  /** Returns what all collectives add up to in one run of the program. */
  public Traffic traffic() {
    return Traffic.of(collectives());
  }

  /** Returns the bytes of the arguments on each device. */
  public long argumentBytes() {
    return SignatureBytes.of(shardings).argumentBytes();
  }

  /** Returns the bytes of the results on each device, as XLA counts them. */
  public long outputBytes() {
    return SignatureBytes.of(shardings).outputBytes();
  }

  /** Returns an estimate of the most memory that a device needs, with arguments and results. */
  public long peakBytes() {
    return peak.get().bytes();
  }

  /**
   * Returns why a value, such as {@code %5} or {@code params['w']}, has its sharding.
   *
   * @throws InputException if the name stands for no value, or for several
   */
  public Why why(String value) {
    return Why.of(program(), new ValueLookup(program()).find(value));
  }

  /** Looks for faults, as {@code settle check} does. */
  public ShardingCheck check(CheckOptions checkOptions) {
    return ShardingCheck.run(shardings, collectives.get(), checkOptions);
  }

  /**
   * Returns the arguments and results whose annotation does not divide their shape. JAX refuses
   * such a program. Shardy, and so this prediction, keeps only the leading axes that divide.
   */
  public List<Row> indivisible() {
    Program program = program();
    return program
        .arguments()
        .toList()
        .withAll(program.results())
        .reject(this::isDivided)
        .collect(program::row);
  }

  private boolean isDivided(int value) {
    LongList shape = program().shape(value);
    List<Axes> axes = program().annotation(value).map(Sharding::axes).orElse(List.of());
    return IntStream.range(0, axes.size()).allMatch(d -> shape.get(d) % axes.get(d).shards() == 0);
  }
}
