package dev.settle.report;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import org.junit.jupiter.api.Test;

class DotStringsTest {
  @Test
  void splitsALongStringBetweenCharactersAndEscapes() {
    String start = "a".repeat(1998);

    assertEquals(
        '"' + start + "\\\"\" + \"😀\\\\\"", DotStrings.attribute(start + "\"😀\\").getValue());
  }

  @Test
  void cutsALongLineOfALabelShort() {
    assertEquals(
        "\"x\\n" + "1".repeat(200) + "...\"",
        DotStrings.label(List.of("x", "1".repeat(20_000))).getValue());
  }
}
