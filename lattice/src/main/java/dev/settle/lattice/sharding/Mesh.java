package dev.settle.lattice.sharding;

import static java.util.stream.Collectors.joining;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Devices arranged along named axes.
 *
 * @param name the symbol without its {@code @}, or empty for a mesh that is written inline
 * @param axes the whole axes, from major to minor
 * @param deviceIds the devices in row-major order, or empty for 0, 1, 2 and so on
 */
public record Mesh(String name, List<Axis> axes, List<Integer> deviceIds) {
  /** The mesh with no axes and no devices, which fits any other. */
  public static final Mesh EMPTY = new Mesh("", List.of(), List.of());

  /** Throws {@link IllegalArgumentException} if an axis repeats, or the ids do not fit the axes. */
  public Mesh {
    axes = List.copyOf(axes);
    deviceIds = List.copyOf(deviceIds);
    Set<String> names = new HashSet<>();
    long devices = 1;
    for (Axis axis : axes) {
      if (!names.add(axis.name())) {
        throw new IllegalArgumentException("the mesh has two axes named " + axis.toSdy());
      }
      devices *= axis.size();
      if (devices > Integer.MAX_VALUE) {
        throw new IllegalArgumentException("a mesh has at most " + Integer.MAX_VALUE + " devices");
      }
    }
    if (!deviceIds.isEmpty() && deviceIds.size() != devices) {
      throw new IllegalArgumentException(
          "the mesh has %d devices, but %d device ids".formatted(devices, deviceIds.size()));
    }
    if (new HashSet<>(deviceIds).size() != deviceIds.size()) {
      throw new IllegalArgumentException("the mesh lists a device id twice");
    }
  }

  /** Returns a mesh whose devices are in their natural order. */
  public static Mesh of(String name, Axis... axes) {
    return new Mesh(name, List.of(axes), List.of());
  }

  /** Returns the whole axis of that name. */
  public Optional<Axis> axis(String axisName) {
    int index = indexOf(axisName);
    return index < 0 ? Optional.empty() : Optional.of(axes.get(index));
  }

  /** Returns the position of the axis of that name, or -1. */
  public int indexOf(String axisName) {
    for (int i = 0; i < axes.size(); i++) {
      if (axes.get(i).name().equals(axisName)) {
        return i;
      }
    }
    return -1;
  }

  /** Returns the number of devices. */
  public int devices() {
    return axes.stream().mapToInt(Axis::size).reduce(1, Math::multiplyExact);
  }

  /** Returns whether the mesh has neither axes nor devices, and so fits any other. */
  public boolean isEmpty() {
    return axes.isEmpty() && deviceIds.isEmpty();
  }

  /** Returns whether the mesh is one device with no axes, which Shardy calls maximal. */
  public boolean isSingleDevice() {
    return axes.isEmpty() && !deviceIds.isEmpty();
  }

  /** Returns whether the meshes differ at most in name. */
  public boolean sameDevicesAs(Mesh other) {
    return axes.equals(other.axes) && deviceIds.equals(other.deviceIds);
  }

  /**
   * Returns the mesh with other sizes for the axes that {@code sizes} names. If the number of
   * devices changes, they are in their natural order.
   */
  public Mesh resized(Map<String, Integer> sizes) {
    List<Axis> next =
        axes.stream().map(a -> Axis.of(a.name(), sizes.getOrDefault(a.name(), a.size()))).toList();
    Mesh natural = new Mesh(name, next, List.of());
    return natural.devices() == devices() ? new Mesh(name, next, deviceIds) : natural;
  }

  /** Returns {@code <["x"=4, "y"=2]>}, as the sdy dialect writes it. */
  public String toSdy() {
    String sizes =
        axes.stream().map(a -> a.toSdy() + "=" + a.size()).collect(joining(", ", "[", "]"));
    return "<" + sizes + (deviceIds.isEmpty() ? "" : ", device_ids=" + deviceIds) + ">";
  }

  /** Returns {@code x=4,y=2}. */
  @Override
  public String toString() {
    return axes.stream().map(a -> a.name() + "=" + a.size()).collect(joining(","));
  }
}
