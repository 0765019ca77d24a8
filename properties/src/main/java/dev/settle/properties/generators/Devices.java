package dev.settle.properties.generators;

import dev.settle.lattice.device.DeviceId;
import dev.settle.lattice.device.DeviceName;
import dev.settle.lattice.device.DeviceSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.Tuple;

/** Generators of device names and device sets. */
public final class Devices {
  /** Ids on both sides of each boundary between the words of a bitmap. */
  private static final List<Integer> EDGES = List.of(0, 1, 62, 63, 64, 65, 127, 128, 129, 191, 192);

  private static final int MOST_DEVICES = 300;

  private Devices() {}

  /** Returns full and partial names. Each field has few values, so names often agree or clash. */
  public static Arbitrary<DeviceName> names() {
    Arbitrary<Integer> numbers = Arbitraries.of(0, 1, 12).injectNull(0.4);
    return Combinators.combine(
            Arbitraries.of("worker", "ps", "tpu_host0").injectNull(0.4),
            numbers,
            numbers,
            Arbitraries.of("CPU", "GPU", "XLA_GPU", "TPU").injectNull(0.3),
            numbers)
        .as(
            (job, replica, task, type, id) ->
                new DeviceName(job, replica, task, type, type == null ? null : id));
  }

  /** Returns ids below 300, half of them next to a multiple of 64. */
  public static Arbitrary<DeviceId> ids() {
    return Arbitraries.oneOf(
            Arbitraries.of(EDGES), Arbitraries.integers().between(0, MOST_DEVICES - 1))
        .map(DeviceId::new);
  }

  /** Returns finite sets: mostly a few {@link #ids}, and sometimes long runs of them. */
  public static Arbitrary<DeviceSet> finiteSets() {
    Arbitrary<DeviceSet> few = ids().list().ofMaxSize(5).map(ids -> setOf(ids.stream()));
    Arbitrary<DeviceSet> runs =
        Combinators.combine(ids(), ids())
            .as(
                (first, last) ->
                    setOf(
                        IntStream.rangeClosed(first.index(), last.index())
                            .mapToObj(DeviceId::new)));
    return Arbitraries.oneOf(few, few, runs);
  }

  /** Returns the {@link #finiteSets} and, now and then, {@link DeviceSet#ALL}. */
  public static Arbitrary<DeviceSet> sets() {
    return Arbitraries.frequencyOf(
        Tuple.of(15, finiteSets()), Tuple.of(1, Arbitraries.just(DeviceSet.ALL)));
  }

  private static DeviceSet setOf(Stream<DeviceId> ids) {
    return ids.map(DeviceSet::of).reduce(DeviceSet.EMPTY, DeviceSet::union);
  }
}
