package dev.settle.lattice.device;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DeviceNameTest {
  private static final DeviceName FULL = new DeviceName("w", 0, 1, "GPU", 2);

  @Test
  void aLocalNameIsATypeAndANumber() {
    assertEquals(
        Optional.of(DeviceName.ANY.withType("GPU").withId(3)), DeviceName.parseLocal("GPU:3"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "GPU", "GPU:", "GPU:*", "GPU:1x", ":1", "/gpu:0"})
  void refusesMalformedLocalNames(String text) {
    assertEquals(Optional.empty(), DeviceName.parseLocal(text));
  }

  @Test
  void lenientParsingKeepsWhatCameBeforeTheFault() {
    assertEquals(DeviceName.ANY.withType("CPU"), DeviceName.parseLeniently("/device:CPU:zero"));
    assertEquals("/device:TPU:1", DeviceName.parseLeniently("TPU:1").toString());
    assertEquals(FULL, DeviceName.parseLeniently(FULL.toString()));
  }

  @Test
  void aNameIsFullOnlyWithEveryField() {
    assertTrue(FULL.isFull());
    assertFalse(new DeviceName(null, 0, 1, "GPU", 2).isFull());
    assertFalse(new DeviceName("w", null, 1, "GPU", 2).isFull());
    assertFalse(new DeviceName("w", 0, null, "GPU", 2).isFull());
    assertFalse(FULL.withType(null).isFull());
    assertFalse(FULL.withId(null).isFull());
  }

  @Test
  void theAddressSpaceDropsTypeAndId() {
    assertEquals(new DeviceName("w", 0, 1, null, null), FULL.addressSpace());
  }

  @Test
  void wordsTakeEveryLetterAndDigit() {
    assertEquals("azAZ_09", DeviceName.parse("/job:azAZ_09").orElseThrow().job());
  }

  @Test
  void numbersAreReadAs64BitsAndKeptAs32() {
    assertEquals(-1, DeviceName.parse("/task:18446744073709551615").orElseThrow().task());
    assertEquals(Optional.empty(), DeviceName.parse("/task:18446744073709551616"));
    assertEquals(7, DeviceName.parse("/task:" + "0".repeat(30) + "7").orElseThrow().task());
  }

  @Test
  void namesAreEqualAndHashAlikeExactlyWhenEveryPartIs() {
    List<String> texts =
        List.of("", "/job:a", "/job:b", "/replica:1", "/task:1", "/device:GPU:*", "/device:GPU:1");
    for (String one : texts) {
      for (String other : texts) {
        DeviceName a = DeviceName.parse(one).orElseThrow();
        DeviceName b = DeviceName.parse(other).orElseThrow();

        assertEquals(one.equals(other), a.equals(b), one + " and " + other);
        assertEquals(one.equals(other), a.hashCode() == b.hashCode(), one + " and " + other);
      }
    }
  }
}
