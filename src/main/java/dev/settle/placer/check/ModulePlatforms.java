package dev.settle.placer.check;

import com.google.protobuf.ByteString;
import dev.settle.lattice.device.DeviceName;
import dev.settle.placer.Code;
import dev.settle.placer.Diagnostic;
import dev.settle.placer.Diagnostic.Fix;
import dev.settle.placer.Diagnostic.Severity;
import dev.settle.placer.PlacedBody;
import dev.settle.placer.PlacedNode;
import dev.settle.placer.Placement;
import dev.settle.tensorflow.Node;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds each {@code XlaCallModule}, as JAX exports, on a device that it was not exported for. */
final class ModulePlatforms {
  private static final Map<String, List<String>> PLATFORMS =
      Map.of("CPU", List.of("CPU"), "GPU", List.of("CUDA", "ROCM"), "TPU", List.of("TPU"));

  private ModulePlatforms() {}

  static List<Diagnostic> find(Placement placement) {
    List<Diagnostic> findings = new ArrayList<>();
    for (PlacedBody body : placement.distinctBodies()) {
      for (Node node : body.body().nodes()) {
        if (node.type().equals("XlaCallModule")) {
          check(new PlacedNode(body, node)).ifPresent(findings::add);
        }
      }
    }
    return findings;
  }

  private static Optional<Diagnostic> check(PlacedNode module) {
    List<String> platforms = texts(module.node(), "platforms");
    if (platforms.isEmpty() || texts(module.node(), "disabled_checks").contains("platform")) {
      return Optional.empty();
    }
    return module
        .device()
        .filter(
            device ->
                Collections.disjoint(platforms, PLATFORMS.getOrDefault(device.type(), platforms)))
        .map(device -> finding(module, String.join(", ", platforms), device));
  }

  private static Diagnostic finding(PlacedNode module, String platforms, DeviceName device) {
    return new Diagnostic(
        Severity.ERROR,
        Code.XLA_UNSUPPORTED_OP,
        "%s is on %s, but its XlaCallModule was exported for %s."
            .formatted(Messages.quote(module), device, platforms),
        List.of(module.name()),
        List.of(Messages.step(module, "has only " + platforms + " in its platforms.")),
        Fix.advice(
            "Export it for a %s too, or run it on a device that it was exported for."
                .formatted(device.type())),
        module.purpose());
  }

  private static List<String> texts(Node node, String attribute) {
    return node.attribute(attribute).stream()
        .flatMap(value -> value.getList().getSList().stream())
        .map(ByteString::toStringUtf8)
        .toList();
  }
}
