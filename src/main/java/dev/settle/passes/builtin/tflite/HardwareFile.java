package dev.settle.passes.builtin.tflite;

import dev.settle.graph.InputException;
import dev.settle.graph.dialect.tflite.TflDialect;
import dev.settle.io.Spelling;
import dev.settle.planning.formats.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads the JSON that describes {@link Hardware}. The built-in devices are such a file too. */
final class HardwareFile {
  private static final int VERSION = 1;
  private static final String BUILT_IN = "hardware.json";
  private static final Pattern DEVICE_NAME = Pattern.compile("[A-Z0-9_.-]+");
  private static final Pattern ELEMENT_TYPE =
      Pattern.compile("(q[iu]|[su]?i)\\d+|bf16|f(16|32|64)|complex<f(32|64)>|!.+");

  private HardwareFile() {}

  /** Returns the built-in hardware, with that of {@code file} over it unless the name is empty. */
  static Hardware read(String file) {
    Hardware builtIn = read(builtIn(), new Hardware(Map.of(), 0));
    try {
      return file.isEmpty() ? builtIn : read(Json.read(Path.of(file)), builtIn);
    } catch (InvalidPathException bad) {
      throw new InputException(file, "is no file name: " + bad.getReason(), bad);
    }
  }

  private static Json builtIn() {
    try (InputStream in =
        Objects.requireNonNull(HardwareFile.class.getResourceAsStream(BUILT_IN))) {
      return Json.parse(Path.of(BUILT_IN), new String(in.readAllBytes(), StandardCharsets.UTF_8));
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private static Hardware read(Json root, Hardware base) {
    Json version = root.get("version");
    if (version.count() != VERSION) {
      throw version.error("is " + version.count() + ", but this release reads version " + VERSION);
    }
    requireObject(root, "version", "description", "conversionPerElement", "devices");
    Map<String, Json> described = byDevice(root.get("devices"));
    Set<String> known = new TreeSet<>(base.devices().keySet());
    known.addAll(described.keySet());
    Map<String, Hardware.Device> devices = new HashMap<>(base.devices());
    described.forEach((name, device) -> devices.put(name, device(device, known)));
    return new Hardware(devices, cost(root, "conversionPerElement", base.conversionPerElement()));
  }

  private static Map<String, Json> byDevice(Json object) {
    Map<String, Json> members = new LinkedHashMap<>();
    for (String key : object.keys()) {
      String name = Tac.deviceName(key);
      if (!DEVICE_NAME.matcher(name).matches()) {
        throw object.error("'" + key + "' is no device name; use letters, digits, _, . and -");
      }
      if (members.put(name, object.get(key)) != null) {
        throw object.error("has the device " + name + " twice");
      }
    }
    return members;
  }

  private static Hardware.Device device(Json device, Set<String> known) {
    requireObject(device, "description", "ops", "transfer", "transferFrom");
    List<OpSupport> rules = device.get("ops").list().stream().map(HardwareFile::rule).toList();
    Map<String, Hardware.Transfer> transferFrom = new HashMap<>();
    Map<String, Json> senders =
        optional(device, "transferFrom").map(HardwareFile::byDevice).orElse(Map.of());
    senders.forEach(
        (sender, transfer) -> {
          if (!known.contains(sender)) {
            throw transfer.error("unknown device; the devices are " + String.join(", ", known));
          }
          transferFrom.put(sender, transfer(transfer));
        });
    Hardware.Transfer transfer =
        optional(device, "transfer").map(HardwareFile::transfer).orElse(Hardware.Transfer.USUAL);
    return new Hardware.Device(rules, transfer, transferFrom);
  }

  private static Hardware.Transfer transfer(Json transfer) {
    requireObject(transfer, "fixed", "perByte");
    return new Hardware.Transfer(cost(transfer, "fixed", 0), cost(transfer, "perByte", 0));
  }

  private static OpSupport rule(Json rule) {
    requireObject(
        rule, "description", "names", "inferenceTypes", "elementTypes", "maxRank", "cost");
    return new OpSupport(
        setOf(rule.get("names"), HardwareFile::opName),
        optional(rule, "inferenceTypes")
            .map(types -> setOf(types, HardwareFile::inferenceType))
            .orElse(Set.of()),
        optional(rule, "elementTypes")
            .map(types -> setOf(types, HardwareFile::elementType))
            .orElse(Set.of()),
        optional(rule, "maxRank").map(Json::count).orElse(Long.MAX_VALUE),
        opCost(rule.get("cost")));
  }

  private static OpSupport.Cost opCost(Json cost) {
    if (!cost.isObject()) {
      return new OpSupport.Cost(bounded(cost), 0, 0, 0, 0);
    }
    requireObject(
        cost, "fixed", "perInputElement", "perOutputElement", "perByte", "perMultiplyAdd");
    return new OpSupport.Cost(
        cost(cost, "fixed", 0),
        cost(cost, "perInputElement", 0),
        cost(cost, "perOutputElement", 0),
        cost(cost, "perByte", 0),
        cost(cost, "perMultiplyAdd", 0));
  }

  /** A name that Settle does not know may be a newer op's, unless it is nearly a known one. */
  private static String opName(Json json) {
    String name = json.text();
    List<String> known = TflDialect.opNames();
    if (name.equals(OpSupport.ANY) || known.contains(name)) {
      return name;
    }
    String full = name.contains(".") ? name : "tfl." + name;
    Optional<String> meant =
        known.stream()
            .filter(full::equalsIgnoreCase)
            .findFirst()
            .or(() -> known.stream().filter(op -> Spelling.isNear(full, op)).findFirst());
    if (full.startsWith("tfl.") && meant.isPresent()) {
      throw json.error("unknown op '" + name + "'; did you mean '" + meant.get() + "'?");
    }
    if (!name.contains(".") || name.contains(OpSupport.ANY)) {
      throw json.error("'" + name + "' is no op name; write one such as 'tfl.add', or '*'");
    }
    return name;
  }

  private static InferenceType inferenceType(Json name) {
    return InferenceType.named(name.text())
        .orElseThrow(() -> name.error(InferenceType.unknown(name.text())));
  }

  private static String elementType(Json name) {
    if (!ELEMENT_TYPE.matcher(name.text()).matches()) {
      throw name.error("unknown element type '" + name.text() + "'; write f32, i32, qi8 or so");
    }
    return name.text();
  }

  private static <T> Set<T> setOf(Json list, Function<Json, T> read) {
    if (list.list().isEmpty()) {
      throw list.error("is empty, so no op could match");
    }
    return list.list().stream().map(read).collect(Collectors.toUnmodifiableSet());
  }

  private static double cost(Json object, String key, double byDefault) {
    return optional(object, key).map(HardwareFile::bounded).orElse(byDefault);
  }

  private static double bounded(Json number) {
    if (number.cost() > Float.MAX_VALUE) {
      throw number.error("is too large for an f32");
    }
    return number.cost();
  }

  private static Optional<Json> optional(Json object, String key) {
    return object.has(key) ? Optional.of(object.get(key)) : Optional.empty();
  }

  private static void requireObject(Json json, String... keys) {
    if (!json.isObject()) {
      throw json.error("expected an object with the keys " + String.join(", ", keys));
    }
    json.requireOnly(keys);
    // A null is more likely a figure that nobody measured than a cost of nothing.
    for (String key : json.keys()) {
      if (!json.has(key)) {
        throw json.error("\"" + key + "\" is null; give it a value, or leave it out");
      }
    }
  }
}
