package dev.settle.cli.options;

import dev.settle.tensorflow.Model;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Option;

/** The {@code --tags} option, and the ways in which commands read a model with it. */
public final class ModelInput {
  @Option(
      names = "--tags",
      paramLabel = "TAG",
      split = ",",
      description = "The tags of a SavedModel's meta graph. Default: serve, or else the first.")
  private List<String> tags = new ArrayList<>();

  /** Returns the tags that were given. None stands for the default meta graph. */
  public Set<String> tags() {
    return Set.copyOf(tags.stream().map(String::strip).toList());
  }

  /** Reads a model for a command that reports faults of structure as findings. */
  public Model readLeniently(Path file) {
    return Model.readLeniently(file, tags());
  }
}
