package dev.settle.report.program;

import dev.settle.lattice.device.DeviceInfoCache;
import dev.settle.lattice.device.DeviceSet;
import dev.settle.report.drawing.Drawing.Place;
import java.util.HashMap;
import java.util.Map;

/** Names each set of a graph's devices once. */
final class Places {
  private final DeviceInfoCache devices;
  private final Map<DeviceSet, Place> places = new HashMap<>();

  Places(DeviceInfoCache devices) {
    this.devices = devices;
  }

  Place of(DeviceSet set) {
    return places.computeIfAbsent(set, key -> new Place(devices.names(key).castToList()));
  }
}
