package dev.settle.graph.dialect.linalg;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The body that a named op leaves out of its text, for any element types. {@code
 * tools/tables/linalg_bodies.py} generates the table of them, and describes its steps.
 *
 * @param arguments how many operands the op has
 */
record NamedBody(int arguments, List<Step> steps) {
  /** One function, applied to values such as {@code %0}, to types or to numbers. */
  record Step(String function, List<String> operands) {
    static Step parse(String text) {
      List<String> words = List.of(text.split(" "));
      return new Step(words.get(0), words.subList(1, words.size()));
    }
  }

  /** Returns the body of an op that the table has. */
  static NamedBody of(String opName) {
    return Objects.requireNonNull(Table.ROWS.get(opName), opName);
  }

  /** Returns the body whose steps are written as in the table. */
  static NamedBody parse(int arguments, String steps) {
    return new NamedBody(arguments, Arrays.stream(steps.split("; ")).map(Step::parse).toList());
  }

  /** Loads when the first named op is read. */
  private static final class Table {
    static final Map<String, NamedBody> ROWS = load();

    private static Map<String, NamedBody> load() {
      try (InputStream in = NamedBody.class.getResourceAsStream("bodies.tsv")) {
        String table = new String(Objects.requireNonNull(in).readAllBytes(), UTF_8);
        Map<String, NamedBody> rows = new HashMap<>();
        for (String row : table.lines().skip(1).toList()) {
          String[] cells = row.split("\t", -1);
          rows.put(cells[0], parse(Integer.parseInt(cells[1]), cells[2]));
        }
        return rows;
      } catch (IOException failure) {
        throw new UncheckedIOException(failure);
      }
    }
  }
}
