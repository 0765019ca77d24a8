package dev.settle.planning.models;

import dev.settle.placer.Cluster;
import dev.settle.placer.PlacerOptions;
import java.nio.file.Path;
import java.util.Optional;

/**
 * What a model needs to become a problem.
 *
 * @param options the session in which TensorFlow's own placement is made; a plan holds with soft
 *     placement off in any case
 * @param profile a recording of the step, without which costs come from shapes
 * @param step what is costed
 */
public record Setting(Cluster cluster, PlacerOptions options, Optional<Path> profile, Step step) {
  /** Makes the setting of a model's default step. */
  public Setting(Cluster cluster, PlacerOptions options, Optional<Path> profile) {
    this(cluster, options, profile, Step.DEFAULT);
  }
}
