package dev.settle.placer;

import dev.settle.lattice.device.DeviceName;
import java.util.Optional;

/**
 * A node's {@code device}. The text is kept, since one of TensorFlow's rules compares it.
 *
 * @param name the parsed text, which sets no field if it is malformed
 */
record Request(String text, DeviceName name, boolean isMalformed) {
  static final Request NONE = new Request("", DeviceName.ANY, false);

  static Request parse(String text) {
    Optional<DeviceName> name = DeviceName.parse(text);
    return new Request(text, name.orElse(DeviceName.ANY), name.isEmpty());
  }

  boolean isEmpty() {
    return text.isEmpty();
  }

  /** Returns what this request of a body node becomes when its call is inlined. */
  Request within(Request call) {
    if (isEmpty()) {
      return call;
    }
    return isMalformed || call.isMalformed ? this : parse(call.name.overlay(name).toString());
  }
}
