package dev.settle.placer.repair;

import dev.settle.lattice.device.DeviceName;
import java.util.Optional;

/**
 * A node's request, parsed leniently.
 *
 * @param isMalformed whether TensorFlow cannot read it, so that it must be written anew
 */
public record ParsedRequest(DeviceName name, boolean isMalformed) {
  /** Reads a request, and corrects the usual mistakes, such as {@code GPU:0} with no slash. */
  public static ParsedRequest of(String request) {
    Optional<DeviceName> name = DeviceName.parse(request);
    if (name.isPresent()) {
      return new ParsedRequest(name.get(), false);
    }
    String text = request.strip();
    Optional<DeviceName> meant = DeviceName.parse(text).or(() -> DeviceName.parse("/" + text));
    return new ParsedRequest(meant.orElse(DeviceName.ANY), true);
  }

  /** Returns whether the request can stay as it is for a node on that device. */
  boolean admits(DeviceName device) {
    return !isMalformed && device.refines(name);
  }
}
