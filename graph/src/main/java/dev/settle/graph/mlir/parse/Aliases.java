package dev.settle.graph.mlir.parse;

import dev.settle.graph.Location;
import dev.settle.graph.mlir.text.LocationText;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;

/**
 * The types, attributes and locations that a file has named with {@code !name} or {@code #name}.
 * Aliases of aliases can stand for text that is far deeper and longer than the file, so each one's
 * depth and length are kept and limited.
 */
final class Aliases {
  private static final long SPARE_BYTES = 16 << 20;
  private static final int MOST_GROWTH = 16;

  private record Alias(Object value, int depth, long length) {}

  private final Scanner in;
  private final Map<String, Alias> byName = new HashMap<>();
  private final long longest;
  private boolean defining;
  private long usedInDefinition;
  private long spelledOut;

  Aliases(Scanner in) {
    this.in = in;
    this.longest = in.source.bytes.length + SPARE_BYTES;
  }

  /** Reads the definition that is next, whose value {@code reader} reads. */
  void define(Nesting nesting, Supplier<Object> reader) {
    int start = in.next();
    String name = in.name((char) in.peek(), "the name of an alias");
    if (name.contains(".")) {
      throw in.source.error(start, "an alias cannot have a '.' in its name");
    }
    if (byName.containsKey(name)) {
      throw in.source.error(start, "the alias " + Source.quote(name) + " is defined twice");
    }
    in.expect('=');
    nesting.takeDeepest();
    usedInDefinition = 0;
    defining = true;
    Object value = reader.get();
    defining = false;
    long length = in.offset() - start + usedInDefinition;
    if (length > longest) {
      throw in.source.error(
          start,
          "the alias " + Source.quote(name) + " passes the limit of 16 MiB more than the file");
    }
    byName.put(name, new Alias(value, nesting.takeDeepest(), length));
  }

  /** While this holds, text must be parsed afresh, so that all that it uses is accounted for. */
  boolean isDefining() {
    return defining;
  }

  boolean has(String name) {
    return byName.containsKey(name);
  }

  /** Returns the value of the alias that is used at {@code offset}. */
  Object get(String name, int offset, Nesting nesting) {
    Alias alias = byName.get(name);
    if (alias == null) {
      throw in.source.error(offset, "the alias " + Source.quote(name) + " is not defined");
    }
    nesting.reach(alias.depth());
    usedInDefinition += alias.length();
    return alias.value();
  }

  /** Returns the text of an alias's value, for use in something that is kept as text. */
  String spell(Object value, int offset) {
    String text =
        value instanceof Location location ? LocationText.inline(location) : value.toString();
    charge(text.length(), offset);
    return text;
  }

  /** Returns the text of what was just read from {@code start} on, with any aliases spelled out. */
  String spellFrom(Object value, int start) {
    String text = value.toString();
    charge(Math.max(0, text.length() - (in.offset() - start)), start);
    return text;
  }

  private void charge(int length, int offset) {
    spelledOut += length;
    if (spelledOut > MOST_GROWTH * longest) {
      throw in.source.error(offset, "aliases pass the limit of 16 times the size of the file");
    }
  }
}
