package dev.settle.placer.check;

import dev.settle.placer.Cluster;
import dev.settle.placer.Diagnostic;
import dev.settle.placer.Diagnostic.Step;
import dev.settle.placer.PlacerOptions;
import dev.settle.tensorflow.Model;
import dev.settle.tensorflow.Models;
import java.util.List;

/** Runs checks, and reduces their findings to what a test compares. */
final class Checks {
  private Checks() {}

  static Check check(String devices, String... pieces) {
    return check(devices, Models.of(pieces));
  }

  static Check check(String devices, Model model) {
    return Check.run(model, Cluster.parse(devices), PlacerOptions.DEFAULT);
  }

  /** Returns the severity, code and first node of each error and warning. */
  static List<String> headlines(Check check) {
    return check.problems().stream()
        .map(one -> one.severity().id() + " " + one.code().id() + " " + one.nodes().get(0))
        .toList();
  }

  static List<String> chain(Diagnostic finding) {
    return finding.cause().stream().map(Step::node).toList();
  }

  /** Returns the code, tensor and bytes of each copy. */
  static List<String> copies(Check check) {
    return check.copies().stream()
        .map(
            copy ->
                copy.code().id()
                    + " "
                    + copy.name()
                    + " "
                    + (copy.bytes().isPresent() ? copy.bytes().getAsLong() : "?"))
        .toList();
  }
}
