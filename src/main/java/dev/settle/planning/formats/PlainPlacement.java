package dev.settle.planning.formats;

import dev.settle.planning.Plan;
import dev.settle.planning.Problem;
import java.util.Optional;

/**
 * The quick way through {@link PlacementReader}, for a line as a program writes it: lists of plain
 * digits, in range. A JSON parser takes as long over those as the scorer does. This judges nothing:
 * any other line is left to the parser, which reads it or says what is wrong.
 */
final class PlainPlacement {
  private final String line;
  private int position;

  private PlainPlacement(String line) {
    this.line = line;
  }

  static Optional<Plan> read(Problem problem, String line) {
    int[] devices = new int[problem.taskCount()];
    int[] order = problem.topologicalOrder();
    PlainPlacement text = new PlainPlacement(line);
    boolean isRead =
        text.take('{')
            ? text.takeFields(devices, problem.deviceCount(), order)
            : text.takeList(devices, problem.deviceCount());
    if (!isRead || text.position < line.length()) {
      return Optional.empty();
    }
    try {
      return Optional.of(new Plan(devices, order));
    } catch (IllegalArgumentException repeatsTask) {
      return Optional.empty();
    }
  }

  private boolean takeFields(int[] devices, int deviceCount, int[] order) {
    if (!takeKey("\"devices\"") || !takeList(devices, deviceCount)) {
      return false;
    }
    if (take(',') && !(takeKey("\"order\"") && takeList(order, order.length))) {
      return false;
    }
    return take('}');
  }

  private boolean takeKey(String key) {
    if (!line.startsWith(key, position)) {
      return false;
    }
    position += key.length();
    return take(':');
  }

  /** Fills {@code numbers}, if the list has just that many and each is below {@code limit}. */
  private boolean takeList(int[] numbers, int limit) {
    for (int i = 0; i < numbers.length; i++) {
      if (!take(i == 0 ? '[' : ',') || !isAtDigit()) {
        return false;
      }
      long number = (long) line.charAt(position++) - '0';
      // JSON allows no digit after a leading zero.
      while (isAtDigit() && number > 0 && number < limit) {
        number = 10 * number + (line.charAt(position++) - '0');
      }
      if (number >= limit) {
        return false;
      }
      numbers[i] = (int) number;
    }
    return numbers.length > 0 && take(']');
  }

  private boolean isAtDigit() {
    return position < line.length() && line.charAt(position) >= '0' && line.charAt(position) <= '9';
  }

  /** Passes a mark if it comes next, and a space after it. */
  private boolean take(char mark) {
    if (position == line.length() || line.charAt(position) != mark) {
      return false;
    }
    position++;
    if (position < line.length() && line.charAt(position) == ' ') {
      position++;
    }
    return true;
  }
}
