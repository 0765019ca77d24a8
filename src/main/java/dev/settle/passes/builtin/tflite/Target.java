package dev.settle.passes.builtin.tflite;

import dev.settle.graph.Op;
import dev.settle.graph.Text;
import dev.settle.passes.PassException;
import java.util.Comparator;
import java.util.Optional;

/** A device with an inference type. */
record Target(String device, InferenceType type) {
  static final Comparator<Target> ORDER =
      Comparator.comparing(Target::device).thenComparing(Target::type);

  /** Returns the target of an op that has both attributes. */
  static Optional<Target> of(Op op) {
    return Tac.device(op).flatMap(device -> type(op).map(type -> new Target(device, type)));
  }

  /** Returns the target of a raised function, which must have one. */
  static Target required(Op op) {
    String missing = Tac.device(op).isEmpty() ? Tac.DEVICE : Tac.INFERENCE_TYPE;
    return of(op).orElseThrow(() -> PassException.about(op, "has no '" + missing + "'"));
  }

  private static Optional<InferenceType> type(Op op) {
    return op.attributes()
        .text(Tac.INFERENCE_TYPE)
        .map(
            name ->
                InferenceType.named(name)
                    .orElseThrow(
                        () -> PassException.about(op, "has an " + InferenceType.unknown(name))));
  }

  void mark(Op op) {
    op.setAttribute(Tac.DEVICE, Text.of(device));
    op.setAttribute(Tac.INFERENCE_TYPE, Text.of(type.name()));
  }

  boolean isHost() {
    return device.equals(Tac.HOST);
  }
}
