package dev.settle.lattice.device;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.settle.lattice.device.XlaDevicePicker.NoDeviceException;
import dev.settle.lattice.device.XlaDevicePicker.UnknownWithCpu;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class DeviceInfoCacheTest {
  private final DeviceInfoCache cache = new DeviceInfoCache();

  @Test
  void numbersNamesAsWritten() {
    assertEquals(new DeviceId(0), cache.idOf("/gpu:0"));
    assertEquals(new DeviceId(1), cache.idOf("/device:GPU:0"));
    assertEquals(new DeviceId(0), cache.idOf("/gpu:0"));
    assertEquals(2, cache.size());
    assertEquals("/gpu:0", cache.name(new DeviceId(0)));
    assertEquals(DeviceName.parse("/gpu:0"), cache.parsed(new DeviceId(1)));
    assertEquals(Optional.empty(), cache.parsed(cache.idOf("nonsense")));
  }

  @Test
  void allSpellingsOfADeviceGiveOneSet() {
    assertEquals("/device:GPU:0", cache.format(cache.canonicalSetOf("/gpu:0")));
    assertEquals(cache.canonicalSetOf("/gpu:0"), cache.canonicalSetOf("/device:GPU:0"));
    assertEquals("CORE_0", cache.format(cache.canonicalSetOf("CORE_0")));
    assertEquals(DeviceSet.EMPTY, cache.canonicalSetOf("/job:*"));
  }

  @Test
  void formatsSortedNames() {
    assertEquals("a,b", cache.format(DeviceSet.of(cache.idOf("b")).insert(cache.idOf("a"))));
    assertEquals("-", cache.format(DeviceSet.EMPTY));
    assertEquals("*", cache.format(DeviceSet.ALL));
  }

  @Test
  void xlaGetsNoDeviceFromAnEmptyNameOrFromAll() {
    assertEquals("A device name is empty", refusal(DeviceSet.of(cache.idOf(""))));
    assertEquals("The set holds every device", refusal(DeviceSet.ALL));
  }

  private String refusal(DeviceSet devices) {
    return assertThrows(
            NoDeviceException.class,
            () -> XlaDevicePicker.pick(cache, devices, UnknownWithCpu.ALLOW))
        .getMessage();
  }
}
