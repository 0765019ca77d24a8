package dev.settle.lattice.device;

import java.util.Optional;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.impl.list.mutable.FastList;
import org.eclipse.collections.impl.map.mutable.primitive.ObjectIntHashMap;

/**
 * Numbers device names from 0 in order of first appearance, and parses each once. Any text gets a
 * number, whether or not it is a well-formed name. Several threads may use one cache.
 */
public final class DeviceInfoCache {
  private record Entry(DeviceId id, String text, Optional<DeviceName> parsed, DeviceSet alone) {}

  private final ObjectIntHashMap<String> indexes = new ObjectIntHashMap<>();
  private final ObjectIntHashMap<String> canonicalIndexes = new ObjectIntHashMap<>();
  private final MutableList<Entry> entries = new FastList<>();

  /** Makes an empty cache. */
  public DeviceInfoCache() {}

  /** Returns the id of the name as written: {@code /gpu:0} and {@code /device:GPU:0} differ. */
  public synchronized DeviceId idOf(String name) {
    int index = indexes.getIfAbsent(name, entries.size());
    if (index == entries.size()) {
      DeviceId id = new DeviceId(index);
      indexes.put(name, index);
      entries.add(new Entry(id, name, DeviceName.parse(name), DeviceSet.of(id)));
    }
    return entries.get(index).id();
  }

  /**
   * Returns the set that holds the canonical form of {@code name}, so that all spellings of a
   * device give one set. A name that does not parse stands for itself, and one that sets no field
   * gives the empty set.
   */
  public synchronized DeviceSet canonicalSetOf(String name) {
    if (!canonicalIndexes.containsKey(name)) {
      String canonical = DeviceName.parse(name).map(DeviceName::toString).orElse(name);
      canonicalIndexes.put(name, canonical.isEmpty() ? -1 : idOf(canonical).index());
    }
    int index = canonicalIndexes.get(name);
    return index < 0 ? DeviceSet.EMPTY : entries.get(index).alone();
  }

  /** Returns the text that {@code id} was given for. */
  public synchronized String name(DeviceId id) {
    return entries.get(id.index()).text();
  }

  /** Returns the parsed name, or nothing if it is malformed. */
  public synchronized Optional<DeviceName> parsed(DeviceId id) {
    return entries.get(id.index()).parsed();
  }

  /** Returns the number of names seen. */
  public synchronized int size() {
    return entries.size();
  }

  /** Returns the names of a finite set, sorted. */
  public ImmutableList<String> names(DeviceSet devices) {
    return FastList.newList(devices).collect(this::name).sortThis().toImmutable();
  }

  /** Returns the sorted names joined by commas, {@code -} for none or {@code *} for all. */
  public String format(DeviceSet devices) {
    if (devices.isAll()) {
      return "*";
    }
    return devices.isEmpty() ? "-" : names(devices).makeString(",");
  }
}
