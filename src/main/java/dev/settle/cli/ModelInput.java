package dev.settle.cli;

import dev.settle.tensorflow.Model;
import java.nio.file.Path;

/** Reads the model of a command that reports faults of structure as findings. */
final class ModelInput {
  private ModelInput() {}

  /** Reads leniently, and tells of any meta graphs that the command will not look at. */
  static Model read(Path file, Stats stats, Console console) {
    Model model = stats.reading(() -> Model.readLeniently(file));
    if (model.metaGraphCount() > 1) {
      console.message(
          "settle: the model has %d meta graphs, and this covers only the first"
              .formatted(model.metaGraphCount()));
    }
    return model;
  }
}
