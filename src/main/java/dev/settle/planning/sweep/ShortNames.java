package dev.settle.planning.sweep;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Titles each graph that is named by its path with as little of the path as tells it apart. */
final class ShortNames {
  /** Files whose folder is the model. */
  private static final Set<String> ANONYMOUS = Set.of("saved_model.pb", "saved_model.pbtxt");

  private ShortNames() {}

  /** Returns the title for each graph's name. A name that the user chose stays whole. */
  static Map<String, String> of(List<GraphInput> inputs) {
    Map<String, List<String>> choices = new HashMap<>();
    for (GraphInput input : inputs) {
      String name = input.graph();
      boolean isPath = input.file().toString().endsWith(name.replaceAll("/+$", ""));
      choices.put(name, isPath ? endings(name) : List.of(name));
    }
    Map<String, Long> uses =
        choices.values().stream()
            .flatMap(List::stream)
            .collect(groupingBy(ending -> ending, counting()));
    Map<String, String> titles = new HashMap<>();
    choices.forEach(
        (name, endings) ->
            titles.put(
                name,
                endings.stream()
                    .filter(
                        ending -> uses.getOrDefault(ending, 0L) == 1 && !ANONYMOUS.contains(ending))
                    .findFirst()
                    .orElse(name)));
    return titles;
  }

  /** Lists the endings of a path that start at one of its parts, the shortest first. */
  private static List<String> endings(String path) {
    List<String> endings = new ArrayList<>();
    for (int start = path.length() - 1; start >= 0; start--) {
      if (start == 0 || path.charAt(start - 1) == '/') {
        endings.add(path.substring(start));
      }
    }
    return endings;
  }
}
