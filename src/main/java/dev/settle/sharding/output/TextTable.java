package dev.settle.sharding.output;

import dev.settle.io.Escapes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.ToLongFunction;

/** A table for a terminal, whose columns are as wide as their widest cell. */
final class TextTable {
  private final String alignment;
  private final List<List<String>> rows = new ArrayList<>();

  /** Takes {@code <} for each column that is set to the left, and {@code >} for the right. */
  TextTable(String alignment) {
    this.alignment = alignment;
  }

  /** Returns the largest items, in their own order. */
  static <T> List<T> largest(List<T> items, ToLongFunction<T> size, int limit) {
    Comparator<T> bySize = Comparator.comparingLong(size);
    Set<T> kept = new HashSet<>(items.stream().sorted(bySize.reversed()).limit(limit).toList());
    return items.stream().filter(kept::contains).toList();
  }

  void add(String... cells) {
    rows.add(Arrays.stream(cells).map(Escapes::terminal).toList());
  }

  /** Returns the rows, indented. A column that is empty in every row takes no room. */
  List<String> lines() {
    int[] widths = new int[alignment.length()];
    for (List<String> row : rows) {
      Arrays.setAll(widths, column -> Math.max(widths[column], row.get(column).length()));
    }
    List<String> lines = new ArrayList<>();
    for (List<String> row : rows) {
      StringBuilder line = new StringBuilder();
      for (int column = 0; column < widths.length; column++) {
        String cell = row.get(column);
        String padding = " ".repeat(widths[column] - cell.length());
        if (widths[column] > 0) {
          line.append("  ")
              .append(alignment.charAt(column) == '<' ? cell + padding : padding + cell);
        }
      }
      lines.add(line.toString().stripTrailing());
    }
    return lines;
  }
}
