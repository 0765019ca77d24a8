package dev.settle.cli.options;

import dev.settle.graph.InputException;
import dev.settle.planning.models.Step;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say what one step of a model is. */
public final class StepOptions {
  @Option(
      names = "--signature",
      paramLabel = "NAME",
      description = "The signature that one step runs (default serving_default, or the first).")
  private @Nullable String signature;

  @Option(
      names = "--fetch",
      paramLabel = "NODE",
      description =
          "A node or tensor that one step computes, in place of a signature's outputs. Repeatable.")
  private List<String> fetches = new ArrayList<>();

  @Option(
      names = "--batch",
      paramLabel = "N",
      description = "The first dimension of each input that leaves it open (default 1).")
  private @Nullable Long batch;

  @Option(
      names = "--shape",
      paramLabel = "INPUT=SHAPE",
      description = "The whole shape of an input, as in image=8x224x224x3. Repeatable.")
  private List<String> shapes = new ArrayList<>();

  public Step step() {
    Step step = signature == null ? Step.DEFAULT : Step.DEFAULT.withSignature(signature);
    if (batch != null) {
      step = step.withBatch(batch);
    }
    for (String fetch : fetches) {
      step = step.withFetch(fetch);
    }
    for (String shape : shapes) {
      int equals = shape.lastIndexOf('=');
      if (equals < 1) {
        throw new InputException(
            "--shape " + shape, "needs an input's name, as in image=8x224x224x3");
      }
      step = step.withShape(shape.substring(0, equals).strip(), shape.substring(equals + 1));
    }
    return step;
  }
}
