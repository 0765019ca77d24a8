package dev.settle.placer;

import dev.settle.lattice.device.DeviceName;
import dev.settle.placer.Diagnostic.Step;
import dev.settle.tensorflow.Node;
import dev.settle.tensorflow.usage.Purpose;
import java.util.List;
import java.util.Optional;

/** A node in one placement of its body. */
public record PlacedNode(PlacedBody body, Node node) {
  /** Returns the node's name, after the calls that lead to it. */
  public String name() {
    return body.name(node);
  }

  /** Returns its device, unless an error leaves it without one. */
  public Optional<DeviceName> device() {
    return body.device(node);
  }

  /** Returns what it is run for. */
  public Purpose purpose() {
    return body.purpose(node);
  }

  /** Returns a sentence on the missing kernel that keeps it off a device, if there is one. */
  public Optional<String> whyNotOn(DeviceName device) {
    return body.whyNotOn(node, device);
  }

  /** Returns what decided its device. */
  public List<Step> why() {
    return body.why(node);
  }
}
