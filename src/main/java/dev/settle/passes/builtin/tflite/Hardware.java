package dev.settle.passes.builtin.tflite;

import dev.settle.graph.InputException;
import dev.settle.graph.Op;
import dev.settle.passes.PassContext;
import dev.settle.passes.PassOption;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * The devices that a model can run on.
 *
 * @param conversionPerElement the cost of passing one element between inference types
 */
record Hardware(Map<String, Device> devices, double conversionPerElement) {
  /** The cost of what is not known to work. */
  static final double PROHIBITIVE = 1_000_000;

  static final PassOption<String> FILE =
      PassOption.text("hardware", "", "A JSON file of devices, besides the built-in CPU and GPU.");

  static final PassOption<String> DEVICE_SPECS =
      PassOption.text("device-specs", "", "The devices to use, most wanted first, as in GPU,CPU.");

  /** What one subgraph hands to another. */
  record Traffic(double elements, double bytes) {
    Traffic plus(Traffic other) {
      return new Traffic(elements + other.elements, bytes + other.bytes);
    }
  }

  /** The cost of receiving data from another device. */
  record Transfer(double fixed, double perByte) {
    static final Transfer USUAL = new Transfer(10, 5);

    double cost(Traffic traffic) {
      return fixed + perByte * traffic.bytes;
    }
  }

  /** One device. The first rule that matches an op decides, and with none it is unsupported. */
  record Device(List<OpSupport> rules, Transfer transfer, Map<String, Transfer> transferFrom) {
    /** Returns whether the device can run {@code op} and all inside it. */
    boolean supports(Op op) {
      return Tac.realOps(op).stream().allMatch(inner -> rule(inner).isPresent());
    }

    /** Returns the cost of {@code op} itself. */
    double cost(Op op) {
      return rule(op).map(rule -> rule.cost().of(op)).orElse(PROHIBITIVE);
    }

    private Optional<OpSupport> rule(Op op) {
      return rules.stream().filter(rule -> rule.matches(op)).findFirst();
    }
  }

  /** Returns the hardware that a pass's {@link #FILE} option describes. */
  static Hardware of(PassContext context) {
    return HardwareFile.read(context.option(FILE));
  }

  /** Returns the devices that {@link #DEVICE_SPECS} names, in its order. */
  Map<String, Device> listed(PassContext context) {
    Map<String, Device> listed = new LinkedHashMap<>();
    String known = "the devices are " + String.join(", ", new TreeSet<>(devices.keySet()));
    for (String written : context.option(DEVICE_SPECS).split(",", -1)) {
      String name = Tac.deviceName(written);
      Device device = devices.get(name);
      if (device != null) {
        listed.put(name, device);
      } else if (!name.isEmpty()) {
        String problem = "unknown device '%s'; %s, and hardware=FILE adds others";
        throw new InputException(DEVICE_SPECS.name(), problem.formatted(written, known));
      }
    }
    if (listed.isEmpty()) {
      throw new InputException(
          DEVICE_SPECS.name(), "names no device; write {device-specs=GPU,CPU}, where " + known);
    }
    return listed;
  }

  Optional<Device> device(String name) {
    return Optional.ofNullable(devices.get(name));
  }

  /** Returns the cost of moving and converting data between two targets. */
  double linkCost(Target from, Target to, Traffic traffic) {
    return transferCost(from.device(), to.device(), traffic)
        + conversionCost(EnumSet.of(from.type(), to.type()), traffic);
  }

  private double transferCost(String from, String to, Traffic traffic) {
    if (from.equals(to)) {
      return 0;
    }
    return device(to)
        .map(device -> device.transferFrom.getOrDefault(from, device.transfer).cost(traffic))
        .orElse(PROHIBITIVE);
  }

  private double conversionCost(Set<InferenceType> ends, Traffic traffic) {
    if (ends.size() == 1 || ends.equals(EnumSet.of(InferenceType.FLOAT, InferenceType.HYBRID))) {
      return 0;
    }
    return ends.contains(InferenceType.UNKNOWN)
        ? PROHIBITIVE
        : conversionPerElement * traffic.elements;
  }
}
