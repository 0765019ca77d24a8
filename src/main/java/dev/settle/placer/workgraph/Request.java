package dev.settle.placer.workgraph;

import dev.settle.lattice.device.DeviceName;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * A node's {@code device}. The text is kept, since one of TensorFlow's rules compares it.
 *
 * @param id a small number that no other text of the session has
 * @param name the parsed text, which sets no field if it is malformed
 */
public record Request(int id, String text, DeviceName name, boolean isMalformed) {
  public static final Request NONE = new Request(0, "", DeviceName.ANY, false);

  /** Parses each text once. */
  public static final class Table {
    private final Map<String, Request> requests = new HashMap<>(Map.of("", NONE));

    public Table() {}

    public Request of(String text) {
      Request request = requests.get(text);
      if (request == null) {
        Optional<DeviceName> name = DeviceName.parse(text);
        request = new Request(requests.size(), text, name.orElse(DeviceName.ANY), name.isEmpty());
        requests.put(text, request);
      }
      return request;
    }

    /** Returns what the request of a body node becomes when its call is inlined. */
    public Request inlined(Request own, Request call) {
      if (own.isEmpty()) {
        return call;
      }
      return own.isMalformed || call.isMalformed ? own : of(call.name.overlay(own.name).toString());
    }
  }

  public boolean isEmpty() {
    return id == NONE.id;
  }
}
