package dev.settle.lattice.device;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.settle.lattice.device.XlaDevicePicker.NoDeviceException;
import dev.settle.lattice.device.XlaDevicePicker.UnknownWithCpu;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** Checks every row of six tables of what TensorFlow's own functions return. */
class TensorFlowAnswersTest {
  @Test
  void parsesAsThePassesDo() throws IOException {
    for (List<String> row : rows("parse.tsv", 50)) {
      Optional<DeviceName> name = DeviceName.parse(row.get(0));
      assertEquals(row.get(1).equals("valid"), name.isPresent(), row.toString());
      name.ifPresent(valid -> assertEquals(row.subList(2, 8), fields(valid, "-"), row.toString()));
    }
  }

  @Test
  void parsesAsThePlacerDoes() throws IOException {
    for (List<String> row : rows("device-names.tsv", 112)) {
      Optional<DeviceName> name = DeviceName.parse(row.get(0));
      assertEquals(Boolean.parseBoolean(row.get(1)), name.isPresent(), row.toString());
      name.ifPresent(valid -> assertEquals(row.subList(2, 8), fields(valid, ""), row.toString()));
    }
  }

  @Test
  void comparesAndMergesAsThePassesDo() throws IOException {
    for (List<String> row : rows("pairs.tsv", 100)) {
      assertRelations(row);
      String expected = row.get(4).startsWith("error:") ? "ERROR" : row.get(4);
      assertEquals(expected, text(name(row.get(0)).merge(name(row.get(1)))), row.toString());
    }
  }

  @Test
  void blamesTheFieldThatTensorFlowBlames() throws IOException {
    for (List<String> row : rows("pairs.tsv", 100)) {
      Optional<String> blamed =
          Optional.of(row.get(4))
              .filter(merged -> merged.startsWith("error:"))
              .map(error -> error.replaceAll(".* incompatible (\\w+)s: .*", "$1"));
      Optional<DeviceName.Field> clash = name(row.get(0)).firstClash(name(row.get(1)));
      assertEquals(
          blamed, clash.map(field -> field.name().toLowerCase(Locale.ROOT)), row.toString());
    }
  }

  @Test
  void comparesAndMergesAsThePlacerDoes() throws IOException {
    for (List<String> row : rows("device-pairs.tsv", 169)) {
      assertRelations(row);
      DeviceName a = name(row.get(0));
      DeviceName b = name(row.get(1));
      assertEquals(row.get(4), text(a.merge(b)), row.toString());
      assertEquals(row.get(5), text(a.softMerge(b)), row.toString());
    }
  }

  @Test
  void picksAsThePassesDo() throws IOException {
    for (List<String> row : rows("pick.tsv", 190)) {
      UnknownWithCpu mixing =
          Boolean.parseBoolean(row.get(0)) ? UnknownWithCpu.ALLOW : UnknownWithCpu.REFUSE;
      assertEquals(row.get(2), pick(row.get(1), " ", mixing, "error: "), row.toString());
    }
  }

  @Test
  void picksAsThePlacerDoes() throws IOException {
    for (List<String> row : rows("xla-pick.tsv", 31)) {
      assertEquals(row.get(1), pick(row.get(0), ",", UnknownWithCpu.REFUSE, "ERROR "));
      assertEquals(row.get(2), pick(row.get(0), ",", UnknownWithCpu.ALLOW, "ERROR "));
    }
  }

  private static void assertRelations(List<String> row) {
    DeviceName a = name(row.get(0));
    DeviceName b = name(row.get(1));
    assertEquals(Boolean.parseBoolean(row.get(2)), a.isCompatibleWith(b), row.toString());
    assertEquals(Boolean.parseBoolean(row.get(3)), b.refines(a), row.toString());
  }

  /** Also checks that the optional form agrees with the failing one. */
  private static String pick(String names, String separator, UnknownWithCpu mixing, String error) {
    DeviceInfoCache cache = new DeviceInfoCache();
    DeviceSet devices = DeviceSet.EMPTY;
    for (String name : names.isEmpty() ? new String[0] : names.split(separator, -1)) {
      devices = devices.insert(cache.idOf(name));
    }
    Optional<DeviceId> optional = XlaDevicePicker.tryPick(cache, devices, mixing);
    try {
      DeviceId picked = XlaDevicePicker.pick(cache, devices, mixing);
      assertEquals(Optional.of(picked), optional);
      return cache.name(picked);
    } catch (NoDeviceException none) {
      assertEquals(Optional.empty(), optional);
      return error + none.getMessage();
    }
  }

  private static DeviceName name(String text) {
    return DeviceName.parse(text).orElseThrow();
  }

  private static String text(Optional<DeviceName> merged) {
    return merged.map(DeviceName::toString).orElse("ERROR");
  }

  private static List<String> fields(DeviceName name, String unset) {
    List<String> fields = new ArrayList<>();
    for (Object field :
        new Object[] {name.job(), name.replica(), name.task(), name.type(), name.id(), name}) {
      fields.add(Objects.toString(field, unset));
    }
    return fields;
  }

  private static List<List<String>> rows(String table, int count) throws IOException {
    try (InputStream in = TensorFlowAnswersTest.class.getResourceAsStream(table)) {
      String text = new String(in.readAllBytes(), UTF_8);
      List<List<String>> rows =
          text.lines().skip(1).map(line -> List.of(line.split("\t", -1))).toList();
      assertEquals(count, rows.size());
      return rows;
    }
  }
}
