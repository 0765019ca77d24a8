package dev.settle.planning.external;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/**
 * The last placement that a method printed: JSON that has its lines to itself. All else is
 * progress.
 */
final class Answer {
  private static final ObjectMapper MAPPER =
      JsonMapper.builder().enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS).build();

  private static final Set<String> KEYS = Set.of("devices", "cpus", "fpgas", "processors");

  /** Each line that only looks like JSON costs an exception, and a flood may have millions. */
  private static final int MOST_CANDIDATES = 100_000;

  private Answer() {}

  /** An indented list may be part of a larger value, so it counts only if nothing else does. */
  static Optional<String> lastIn(String output) {
    char[] text = output.replace('\uFEFF', '\n').toCharArray();
    return last(text, false).or(() -> last(text, true));
  }

  private static Optional<String> last(char[] text, boolean indented) {
    int candidates = 0;
    for (int at = text.length - 1; at >= 0 && candidates < MOST_CANDIDATES; at--) {
      if ((text[at] == '[' || text[at] == '{') && startsLine(text, at, indented)) {
        candidates++;
        Optional<String> answer = parse(text, at);
        if (answer.isPresent()) {
          return answer;
        }
      }
    }
    return Optional.empty();
  }

  private static Optional<String> parse(char[] text, int start) {
    try (JsonParser parser = MAPPER.createParser(text, start, text.length - start)) {
      JsonNode value = MAPPER.readTree(parser);
      int length = (int) parser.currentLocation().getCharOffset();
      if (isPlacement(value) && endsLine(text, start + length)) {
        return Optional.of(new String(text, start, length));
      }
      return Optional.empty();
    } catch (IOException notJson) {
      return Optional.empty();
    }
  }

  /** A list with a fraction in it is progress, such as the devices' loads. */
  private static boolean isPlacement(JsonNode value) {
    if (value.isArray()) {
      return !value.isEmpty()
          && value
              .valueStream()
              .allMatch(device -> device.canConvertToExactIntegral() || device.isTextual());
    }
    return value
        .propertyStream()
        .anyMatch(
            entry ->
                KEYS.contains(entry.getKey().toLowerCase(Locale.ROOT))
                    && entry.getValue().isArray());
  }

  private static boolean startsLine(char[] text, int at, boolean indented) {
    int before = at - 1;
    while (indented && before >= 0 && isBlank(text[before])) {
      before--;
    }
    return before < 0 || isLineEnd(text[before]);
  }

  private static boolean endsLine(char[] text, int at) {
    int next = at;
    while (next < text.length && isBlank(text[next])) {
      next++;
    }
    return next == text.length || isLineEnd(text[next]);
  }

  private static boolean isBlank(char c) {
    return c == ' ' || c == '\t';
  }

  private static boolean isLineEnd(char c) {
    return c == '\n' || c == '\r';
  }
}
