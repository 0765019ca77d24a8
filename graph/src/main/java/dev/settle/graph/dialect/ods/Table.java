package dev.settle.graph.dialect.ods;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The definitions of one dialect. Its text is a list of entries, each a line such as {@code op
 * arith.addi} and the indented {@link Row}s below it. An entry is parsed when it is first used.
 */
final class Table {
  private final Map<String, String> opTexts = new LinkedHashMap<>();
  private final Map<String, String> enumTexts = new LinkedHashMap<>();
  private final Map<String, OpDefinition> ops = new ConcurrentHashMap<>();

  /** Indexes a table. A second entry of the same name adds its rows to the first. */
  Table(String text) {
    int start = 0;
    while (start < text.length()) {
      int headEnd = lineEnd(text, start);
      int end = headEnd;
      while (text.startsWith(" ", end + 1)) {
        end = lineEnd(text, end + 1);
      }
      if (text.startsWith("op\t", start)) {
        add(opTexts, text.substring(start + "op\t".length(), headEnd), text, headEnd, end);
      } else if (text.startsWith("enum\t", start)) {
        add(enumTexts, text.substring(start + "enum\t".length(), headEnd), text, headEnd, end);
      }
      start = end + 1;
    }
  }

  private static void add(Map<String, String> texts, String name, String text, int from, int to) {
    texts.put(name, texts.getOrDefault(name, "").concat(text.substring(from, to)));
  }

  private static int lineEnd(String text, int from) {
    int end = text.indexOf('\n', from);
    return end < 0 ? text.length() : end;
  }

  /** Returns the text of the table that ships for {@code namespace}. */
  static String shipped(String namespace) {
    String name = namespace.concat(".ods");
    try (InputStream in = Objects.requireNonNull(Table.class.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /** Returns the entries of both tables. Those of {@code later} replace any of the same name. */
  Table with(Table later) {
    Table both = new Table("");
    for (Table table : List.of(this, later)) {
      both.opTexts.putAll(table.opTexts);
      both.enumTexts.putAll(table.enumTexts);
    }
    return both;
  }

  Set<String> opNames() {
    return Collections.unmodifiableSet(opTexts.keySet());
  }

  boolean defines(String opName) {
    return opTexts.containsKey(opName);
  }

  OpDefinition op(String name) {
    OpDefinition op = ops.get(name);
    if (op == null) {
      op = new OpDefinition(name, rows(opTexts, name), this);
      ops.put(name, op);
    }
    return op;
  }

  Enumeration enumeration(String name) {
    return new Enumeration(rows(enumTexts, name));
  }

  private static List<Row> rows(Map<String, String> texts, String name) {
    String text = texts.get(name);
    if (text == null) {
      throw new IllegalArgumentException("'" + name + "' is not defined");
    }
    List<Row> rows = new ArrayList<>();
    for (String line : text.split("\n", -1)) {
      if (!line.isBlank()) {
        rows.add(new Row(line));
      }
    }
    return rows;
  }
}
