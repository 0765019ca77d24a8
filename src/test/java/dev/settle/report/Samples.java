package dev.settle.report;

import static dev.settle.tensorflow.Models.call;
import static dev.settle.tensorflow.Models.floats;
import static dev.settle.tensorflow.Models.function;
import static dev.settle.tensorflow.Models.input;
import static dev.settle.tensorflow.Models.node;
import static dev.settle.tensorflow.Models.variable;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Small models that the tests of the page and of the exports share, as text. */
final class Samples {
  static final String HOSTILE = "</script><img src=x onerror=document.title=1><!--";
  static final String SHAPE = "_output_shapes=list { shape { dim { size: 256 } } }";

  /** One tensor of 1 KiB goes to two ops on a GPU, and another comes back. */
  static final String ROUND_TRIP =
      String.join(
          "\n",
          input("data/x", "/cpu:0", SHAPE),
          floats("data/scaled", "Neg", "data/x", "/cpu:0", SHAPE),
          floats("net/a", "Relu", "data/scaled", "/gpu:0", SHAPE),
          floats("net/b", "AddV2", "net/a", "data/scaled", "/gpu:0", SHAPE),
          floats("net/c", "Abs", "net/b", SHAPE),
          floats("net/loss", "Neg", "net/c", "/cpu:0", SHAPE));

  /** One op joins two variables that are on different devices. */
  static final String CONFLICT =
      String.join(
          "\n",
          variable("model/layer/w", "/gpu:0"),
          variable("slots/layer/m", "/gpu:1"),
          input("model/layer/rate"),
          input("slots/layer/gradient"),
          floats(
              "train/step",
              "ResourceApplyAdagrad",
              "model/layer/w",
              "slots/layer/m",
              "model/layer/rate",
              "slots/layer/gradient"),
          node("train/done", "NoOp", "^train/step"));

  /** Two calls on the CPU share a function whose one op is on a GPU. */
  static final String CALLS =
      String.join(
          "\n",
          input("x", "/cpu:0"),
          call("first", "f", "DT_FLOAT", "x", "/cpu:0"),
          call("second", "f", "DT_FLOAT", "first", "/cpu:0"),
          function("f", "in DT_FLOAT", "y:y:0", floats("y", "Neg", "in", "/gpu:0")));

  private Samples() {}

  /** Returns a chain of nodes whose names are the prefix and a number from 0. */
  static String chain(String prefix, int length) {
    List<String> nodes = new ArrayList<>(List.of(input(prefix + 0)));
    for (int i = 1; i < length; i++) {
      nodes.add(floats(prefix + i, "Neg", prefix + (i - 1)));
    }
    return String.join("\n", nodes);
  }

  /** Writes a text model into a folder, and returns its path. */
  static Path write(Path folder, String... pieces) throws IOException {
    return Files.writeString(Files.createTempFile(folder, "", ".pbtxt"), String.join("\n", pieces));
  }
}
