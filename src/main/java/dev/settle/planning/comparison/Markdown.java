package dev.settle.planning.comparison;

import dev.settle.io.Escapes;
import dev.settle.planning.comparison.MethodTable.Entry;
import dev.settle.planning.comparison.MethodTable.Line;
import java.util.regex.Pattern;

/** Writes a table in GitHub's Markdown, in which every name stays text. */
final class Markdown {
  /** What starts markup within a line, and what would turn an address into a link. */
  private static final Pattern MARKUP = Pattern.compile("[\\\\`*_\\[\\]|~$@]|:(?=\\S)|(?<=www)\\.");

  private Markdown() {}

  static String of(MethodTable table) {
    StringBuilder text = new StringBuilder("## " + escaped(table.title()) + "\n\n");
    table
        .warning()
        .ifPresent(warning -> text.append("**").append(escaped(warning)).append("**\n\n"));
    add(table.head(), text);
    text.append("| --- | ---: |")
        .append(" ---: |".repeat(table.head().entries().size()))
        .append('\n');
    table.body().forEach(line -> add(line, text));
    table.totals().forEach(line -> add(line, text));
    return text.append('\n').append(escaped(table.caption())).append("\n\n").toString();
  }

  private static void add(Line line, StringBuilder text) {
    text.append("| ").append(escaped(line.name())).append(" | ").append(line.bound()).append(" |");
    for (Entry entry : line.entries()) {
      String cell = escaped(entry.text());
      text.append(' ').append(entry.best() ? "**" + cell + "**" : cell).append(" |");
    }
    text.append('\n');
  }

  private static String escaped(String text) {
    return MARKUP
        .matcher(Escapes.terminal(text))
        .replaceAll("\\\\$0")
        .replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;");
  }
}
