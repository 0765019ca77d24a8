package dev.settle.io;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ByteSizesTest {
  @ParameterizedTest
  @CsvSource({"1, 1 byte", "1023, 1023 bytes", "1536, 1.5 KiB", "4194304, 4.0 MiB"})
  void describes(long bytes, String expected) {
    assertEquals(expected, ByteSizes.describe(bytes));
  }
}
