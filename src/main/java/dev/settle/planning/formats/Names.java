package dev.settle.planning.formats;

import java.util.HashMap;
import java.util.Map;

/** Numbers the nodes or processors of a file in order, and finds them by name. */
final class Names {
  private final String noun;
  private final Map<String, Integer> numbers = new HashMap<>();

  Names(String noun) {
    this.noun = noun;
  }

  /** Gives the next number to a new name, and returns the name. */
  String declare(Json name) {
    if (numbers.putIfAbsent(name.text(), numbers.size()) != null) {
      throw name.error("duplicate " + noun + " " + name.quoted());
    }
    return name.text();
  }

  int find(Json name) {
    Integer number = numbers.get(name.text());
    if (number == null) {
      throw name.error("unknown " + noun + " " + name.quoted());
    }
    return number;
  }
}
