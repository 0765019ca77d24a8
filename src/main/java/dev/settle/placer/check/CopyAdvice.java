package dev.settle.placer.check;

import dev.settle.graph.Value;
import dev.settle.lattice.device.DeviceName;
import dev.settle.placer.Diagnostics;
import dev.settle.placer.PlacedNode;
import dev.settle.tensorflow.CallKind;
import dev.settle.tensorflow.Node;
import java.util.Optional;

/** Says how to do without a copy between two devices. It never sends a node where it cannot run. */
final class CopyAdvice {
  private CopyAdvice() {}

  static String betweenDevices(Copy copy) {
    String source = Messages.quote(copy.source());
    String users = Diagnostics.abridged(copy.users().stream().map(Messages::quote).toList());
    Optional<String> sourceStays = obstacle(copy.source(), copy.to().device());
    Optional<String> usersStay =
        copy.users().stream()
            .flatMap(user -> obstacle(user, copy.from().device()).stream())
            .findFirst();
    if (sourceStays.isPresent() && usersStay.isPresent()) {
      return "Neither end can move by itself. " + sourceStays.get() + " " + usersStay.get();
    }
    if (sourceStays.isPresent()) {
      return moveOtherEnd(sourceStays.get(), users, copy.from().device());
    }
    if (usersStay.isPresent()) {
      return moveOtherEnd(usersStay.get(), source, copy.to().device());
    }
    return "To save the copy, put %s on the same device as %s.".formatted(source, users);
  }

  private static String moveOtherEnd(String obstacle, String otherEnd, DeviceName device) {
    return "%s As the model is, putting %s on %s too saves this copy."
        .formatted(obstacle, otherEnd, device);
  }

  /** Returns why a node cannot go to a device, and what change to the model would let it. */
  private static Optional<String> obstacle(PlacedNode placed, DeviceName device) {
    Optional<String> missingKernel = placed.whyNotOn(device);
    if (missingKernel.isPresent()) {
      return Optional.of(missingKernel.get() + " Another op or data type may have one.");
    }
    return followsResource(placed.node())
        ? Optional.of(Messages.quote(placed) + " stays with the resource that it uses.")
        : Optional.empty();
  }

  /** A call is free of the resources that it passes on, unless it is compiled. */
  private static boolean followsResource(Node node) {
    return node.op().operands().stream().anyMatch(Value::isResource)
        && (node.mustCompile() || CallKind.of(node) == CallKind.NONE);
  }
}
