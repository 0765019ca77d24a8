package dev.settle.passes;

import dev.settle.graph.Attribute;
import dev.settle.graph.Attributes;
import dev.settle.graph.Op;
import dev.settle.graph.Text;
import dev.settle.lattice.device.DeviceName;
import dev.settle.placer.Cluster;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The devices that a module's {@code tf.devices} attribute says the runtime has.
 *
 * @param names in the order of the attribute
 * @param gpus the compute capability of those devices that state one
 */
public record RuntimeDevices(List<DeviceName> names, Map<DeviceName, ComputeCapability> gpus) {
  /** The attribute: an array of names, or a dictionary from names to metadata. */
  public static final String ATTRIBUTE = "tf.devices";

  private static final Pattern DESCRIPTION =
      Pattern.compile("compute capability: (\\d{1,9})\\.(\\d{1,9})");
  private static final Pattern METADATA = Pattern.compile("#tf_type[.<]gpu_device_metadata<(.*)>");

  /** The version of a GPU's instruction set, such as 8.6. */
  public record ComputeCapability(int major, int minor) {}

  /** Copies both. */
  public RuntimeDevices {
    names = List.copyOf(names);
    gpus = Map.copyOf(gpus);
  }

  /**
   * Returns a cluster's devices. A GPU's description may give its {@code compute capability: 8.6}.
   */
  public static RuntimeDevices of(Cluster cluster) {
    Map<DeviceName, ComputeCapability> gpus = new HashMap<>();
    for (Cluster.Device device : cluster.devices()) {
      Matcher version = DESCRIPTION.matcher(device.description());
      if (device.type().equals("GPU") && version.find()) {
        gpus.put(
            device.name(),
            new ComputeCapability(
                Integer.parseInt(version.group(1)), Integer.parseInt(version.group(2))));
      }
    }
    return new RuntimeDevices(cluster.devices().stream().map(Cluster.Device::name).toList(), gpus);
  }

  /**
   * Returns the devices that a module lists, which are none if it lacks the attribute.
   *
   * @throws PassException if the attribute is malformed
   */
  public static RuntimeDevices read(Op module) {
    Attribute listed = module.attributes().get(ATTRIBUTE).orElse(Attributes.EMPTY);
    List<DeviceName> names = new ArrayList<>();
    Map<DeviceName, ComputeCapability> gpus = new HashMap<>();
    if (listed instanceof Attribute.Array array) {
      for (Attribute element : array.elements()) {
        if (!(element instanceof Text name)) {
          throw PassException.about(
              module, "bad 'tf.devices' attribute at index " + names.size() + ", not a string");
        }
        names.add(parse(name.text(), module));
      }
    } else if (listed instanceof Attributes dictionary) {
      for (Map.Entry<String, Attribute> entry : dictionary.toMap().entrySet()) {
        DeviceName name = parse(entry.getKey(), module);
        names.add(name);
        capability(entry.getValue()).ifPresent(version -> gpus.put(name, version));
      }
    } else {
      throw PassException.about(module, "unsupported 'tf.devices' attribute");
    }
    return new RuntimeDevices(names, gpus);
  }

  private static DeviceName parse(String name, Op module) {
    String problem = "bad 'tf.devices' attribute, '" + name + "', not a valid device";
    return DeviceName.parse(name).orElseThrow(() -> PassException.about(module, problem));
  }

  private static Optional<ComputeCapability> capability(Attribute metadata) {
    Matcher matcher = METADATA.matcher(metadata.toString().replaceAll("\\s", ""));
    if (!matcher.matches()) {
      return Optional.empty();
    }
    String fields = matcher.group(1);
    return field("cc_major", fields)
        .flatMap(
            major -> field("cc_minor", fields).map(minor -> new ComputeCapability(major, minor)));
  }

  private static Optional<Integer> field(String name, String fields) {
    Matcher number = Pattern.compile(name + "=(\\d{1,9})\\b").matcher(fields);
    return number.find() ? Optional.of(Integer.parseInt(number.group(1))) : Optional.empty();
  }

  /** Gives a module the attribute as a dictionary, in place of any that it had. */
  public void write(Op module) {
    Map<String, Attribute> entries = new HashMap<>();
    names.forEach(name -> entries.put(name.toString(), metadata(name)));
    module.setAttribute(ATTRIBUTE, Attributes.of(entries));
  }

  private Attribute metadata(DeviceName name) {
    ComputeCapability version = gpus.get(name);
    if (version == null) {
      return Attribute.Unit.PRESENT;
    }
    return new Attribute.Opaque(
        "#tf_type.gpu_device_metadata<cc_major = "
            + version.major()
            + ", cc_minor = "
            + version.minor()
            + ">");
  }
}
