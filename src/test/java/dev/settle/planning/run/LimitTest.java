package dev.settle.planning.run;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.settle.graph.InputException;
import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LimitTest {
  @ParameterizedTest
  @CsvSource({
    "500ms, 500",
    "2, 2000",
    ".5s, 500",
    "' 1.5 MIN ', 90000",
    "2m, 120000",
    "1h, 3600000",
    "99999999999999999999h, 1000000000000"
  })
  void aTimeIsReadAndPrintedAsOneThatReadsAlike(String text, long milliseconds) {
    Limit.Time limit = Limit.Time.parse(text, "limit");

    assertEquals(Duration.ofMillis(milliseconds), limit.length());
    assertEquals(limit, Limit.Time.parse(limit.toString(), "limit"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "s", "0", "0.0s", "-1s", "1d", "1e3", "1s1"})
  void anythingElseIsRefused(String text) {
    assertThrows(InputException.class, () -> Limit.Time.parse(text, "limit"));
  }
}
