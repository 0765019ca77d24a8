package dev.settle.facts;

import dev.settle.lattice.device.DeviceSet;
import java.util.List;
import java.util.Optional;

/**
 * What one analysis says of one value or op, in the words of {@code analyze}.
 *
 * @param fact the fact, as {@code --format tsv} has it
 * @param kind what it has in common with similar facts: the fact itself, or a band such as {@code
 *     75–100% of the peak}
 * @param devices the fact, if it is a set of devices
 * @param isReachable whether any run computes the value or executes the op
 */
public record Answer(
    String fact, String kind, Optional<DeviceSet> devices, boolean isReachable, Reasons reasons) {
  /** One origin of a fact, and the way from there. */
  public record Chain(String heading, Optional<Trail> trail) {}

  /**
   * Why the fact holds.
   *
   * @param remarks lines that belong to no chain, such as the fact in each context
   * @param isCut whether {@code --why} may have more to tell, which is left out to keep the answers
   *     in proportion to the program
   */
  public record Reasons(List<String> remarks, List<Chain> chains, boolean isCut) {
    static final Reasons LEFT_OUT = new Reasons(List.of(), List.of(), true);

    static Reasons only(String remark) {
      return new Reasons(List.of(remark), List.of(), false);
    }
  }
}
