package dev.settle.planning.profile;

import dev.settle.lattice.device.DeviceName;
import java.util.List;

/**
 * What a profile gives for one op. An op that TensorFlow removed or skipped has no time.
 *
 * @param seconds its time over the whole step
 * @param device where that was measured
 * @param share its part of the kernel that it ran in, which is 1 unless that kernel is fused
 */
public record Measure(
    double seconds, DeviceName device, double share, List<RecordedOutput> outputs) {
  static final Measure NO_TIME = new Measure(0, DeviceName.ANY, 0, List.of());

  Measure plus(Measure other) {
    return new Measure(
        seconds + other.seconds,
        seconds >= other.seconds ? device : other.device,
        share + other.share,
        outputs.isEmpty() ? other.outputs : outputs);
  }
}
