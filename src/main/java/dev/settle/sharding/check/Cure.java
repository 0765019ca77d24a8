package dev.settle.sharding.check;

import dev.settle.lattice.sharding.Sharding;
import dev.settle.placer.check.Sarif.Place;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * Changes to a JAX program that were tried, with what they do to each device's traffic and memory.
 *
 * @param ends whether the finding is gone after them, and not just smaller
 */
public record Cure(List<Edit> changes, boolean ends, Effect traffic, Effect peak) {
  /** Some bytes, without the changes and with them. */
  public record Effect(long before, long after) {}

  /** Where the Python of an {@link Edit} goes. */
  public enum Kind {
    /** It is the sharding of an argument, for {@code in_shardings} or {@code device_put}. */
    ARGUMENT,
    /** It is the sharding of a result, for {@code out_shardings}. */
    RESULT,
    /** It replaces the sharding of a {@code with_sharding_constraint}. */
    CONSTRAINT,
    /** It replaces the value, which it calls {@code x}. */
    NEW_CONSTRAINT,
    /** It replaces the function that runs the op, which it calls {@code f}. */
    SHARD_MAP;

    /** Returns the name in JSON, such as {@code new-constraint}. */
    public String id() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  /**
   * One change.
   *
   * @param value the value's name, as {@code shard --set} takes it
   * @param name what JAX calls an argument or a result
   * @param sharding the value's new sharding
   */
  public record Edit(
      Kind kind,
      String value,
      Optional<String> name,
      Place place,
      Sharding sharding,
      String python) {}
}
