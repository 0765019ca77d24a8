package dev.settle.planning.profile;

import dev.settle.placer.Cluster;
import dev.settle.placer.PlacerOptions;
import dev.settle.planning.Objective;
import dev.settle.planning.formats.CostSource.MatchedProfile;
import dev.settle.planning.models.ModelWorkload;
import dev.settle.planning.models.Setting;
import dev.settle.planning.models.Step;
import dev.settle.tensorflow.Model;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;

/** A model under a profile, on one CPU and one GPU. Times are in milliseconds. */
record Profiled(ModelWorkload workload) {
  static final int CPU = 0;
  static final int GPU = 1;

  static Profiled of(Model model, Path profile) {
    return of(model, profile, Step.DEFAULT);
  }

  static Profiled of(Model model, Path profile, Step step) {
    Setting setting =
        new Setting(
            Cluster.parse("cpu=1,gpu=1"), PlacerOptions.DEFAULT, Optional.of(profile), step);
    return new Profiled(new ModelWorkload(model, setting, Objective.MAKESPAN));
  }

  /** Returns the sum over some ops. {@code @} in a name stands for StatefulPartitionedCall. */
  double time(int device, String... names) {
    return Arrays.stream(names)
        .mapToDouble(name -> workload.problem().time(task(name), device))
        .sum();
  }

  double total(int device) {
    return tasks().mapToDouble(task -> workload.problem().time(task, device)).sum();
  }

  boolean areTogether(String... names) {
    return Arrays.stream(names).map(name -> workload.problem().group(task(name))).distinct().count()
        == 1;
  }

  MatchedProfile matched() {
    return workload.costs().profile().orElseThrow();
  }

  String notes() {
    return String.join("\n", workload.costs().notes());
  }

  private int task(String name) {
    String full = name.replace("@", "StatefulPartitionedCall");
    return tasks()
        .filter(task -> workload.problem().task(task).name().equals(full))
        .findFirst()
        .orElseThrow(() -> new AssertionError("no task " + full));
  }

  private IntStream tasks() {
    return IntStream.range(0, workload.problem().taskCount());
  }
}
