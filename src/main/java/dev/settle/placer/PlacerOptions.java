package dev.settle.placer;

import dev.settle.lattice.device.DeviceName;

/**
 * The settings of the session whose placement is predicted.
 *
 * @param soft whether {@code allow_soft_placement} is on
 * @param client the task that the session connects to, whose devices are preferred; with {@link
 *     DeviceName#ANY} all devices are local
 * @param customOpsOnCpu whether an op that TensorFlow does not ship is taken to have a CPU kernel
 *     and no other, rather than being an error
 * @param bodies whether a function body that cannot be placed is an error. TensorFlow finds out
 *     only when the call first runs, so otherwise it is a warning.
 * @param inline whether {@code do_function_inlining} is on, so that calls are replaced by their
 *     bodies before anything is placed
 */
public record PlacerOptions(
    boolean soft, DeviceName client, boolean customOpsOnCpu, boolean bodies, boolean inline) {
  /** A session with TensorFlow's default configuration. */
  public static final PlacerOptions DEFAULT =
      new PlacerOptions(false, DeviceName.ANY, false, false, false);

  /** Returns these options with soft placement on or off. */
  public PlacerOptions withSoft(boolean on) {
    return new PlacerOptions(on, client, customOpsOnCpu, bodies, inline);
  }

  /** Returns these options with another client task. */
  public PlacerOptions withClient(DeviceName task) {
    return new PlacerOptions(soft, task, customOpsOnCpu, bodies, inline);
  }

  /** Returns these options with unknown ops CPU-only, or errors. */
  public PlacerOptions withCustomOpsOnCpu(boolean on) {
    return new PlacerOptions(soft, client, on, bodies, inline);
  }

  /** Returns these options with a body that cannot be placed as an error, or a warning. */
  public PlacerOptions withBodies(boolean on) {
    return new PlacerOptions(soft, client, customOpsOnCpu, on, inline);
  }

  /** Returns these options with function inlining on or off. */
  public PlacerOptions withInline(boolean on) {
    return new PlacerOptions(soft, client, customOpsOnCpu, bodies, on);
  }
}
