package dev.settle.graph.dialect.ods;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** One line of a table: a keyword, a subject and {@code key=value} fields, parted by tabs. */
final class Row {
  private final String[] cells;

  Row(String line) {
    cells = line.stripLeading().split("\t", -1);
  }

  String keyword() {
    return cells[0];
  }

  String subject() {
    return cells.length > 1 ? cells[1] : "";
  }

  /** Returns the value of a field, or an empty string if there is none. */
  String get(String key) {
    for (int i = 2; i < cells.length; i++) {
      if (cells[i].startsWith(key) && cells[i].startsWith("=", key.length())) {
        return cells[i].substring(key.length() + 1);
      }
    }
    return "";
  }

  static List<String> words(String text) {
    return text.isEmpty() ? List.of() : List.of(text.split(" ", -1));
  }

  static <E extends Enum<E>> E constant(Class<E> kind, String word) {
    return Enum.valueOf(kind, word.toUpperCase(Locale.ROOT));
  }

  static <E extends Enum<E>> List<E> constants(Class<E> kind, String words) {
    List<E> constants = new ArrayList<>();
    for (String word : words(words)) {
      constants.add(constant(kind, word));
    }
    return List.copyOf(constants);
  }
}
