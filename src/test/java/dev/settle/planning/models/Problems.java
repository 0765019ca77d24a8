package dev.settle.planning.models;

import dev.settle.placer.Cluster;
import dev.settle.placer.PlacerOptions;
import dev.settle.planning.Objective;
import dev.settle.planning.Problem;
import dev.settle.planning.formats.Workload;
import dev.settle.tensorflow.Models;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.IntStream;

/** Makes the problems of small models on one CPU and two GPUs, and finds their tasks by name. */
final class Problems {
  static final int CPU = 0;
  static final int GPU = 1;

  private Problems() {}

  static Workload read(String... pieces) {
    return read(Optional.empty(), pieces);
  }

  static Workload read(Optional<Path> profile, String... pieces) {
    Setting setting = new Setting(Cluster.parse("cpu=1,gpu=2"), PlacerOptions.DEFAULT, profile);
    return new ModelWorkload(Models.of(pieces), setting, Objective.MAKESPAN);
  }

  static Workload read(Step step, String... pieces) {
    Setting setting =
        new Setting(Cluster.parse("cpu=1,gpu=2"), PlacerOptions.DEFAULT, Optional.empty(), step);
    return new ModelWorkload(Models.of(pieces), setting, Objective.MAKESPAN);
  }

  static int task(Problem problem, String name) {
    return IntStream.range(0, problem.taskCount())
        .filter(task -> problem.task(task).name().equals(name))
        .findFirst()
        .orElseThrow();
  }

  static int group(Problem problem, String name) {
    return problem.group(task(problem, name));
  }
}
