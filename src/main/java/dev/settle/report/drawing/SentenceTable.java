package dev.settle.report.drawing;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;
import org.eclipse.collections.impl.map.mutable.primitive.ObjectIntHashMap;

/**
 * Stores many similar sentences in little space. The words that have a digit, such as {@code %12}
 * and {@code train.py:7}, are taken out, which leaves a template that thousands of sentences share.
 * {@code shardings.js} puts them back.
 */
public final class SentenceTable {
  private static final char GAP = '§';

  /** A sentence, whose gaps take the {@link #words} from {@code firstWord} on. */
  private record Entry(String template, int firstWord) {}

  private final List<Entry> entries = new ArrayList<>();
  private final List<String> words = new ArrayList<>();
  private final ObjectIntHashMap<String> positions = new ObjectIntHashMap<>();
  private final Map<String, String> pool = new HashMap<>();

  /** Returns the position of a sentence in {@link #entries}, and adds it if it is new. */
  public int add(String sentence) {
    return positions.getIfAbsentPut(sentence, () -> Drawing.append(entries, split(sentence)));
  }

  public void write(DrawingJson json) throws IOException {
    json.table("sentences", entries)
        .text("template", Entry::template)
        .number("firstWord", Entry::firstWord)
        .end();
    json.table("words", words).text("text", Function.identity()).end();
  }

  private Entry split(String sentence) {
    int firstWord = words.size();
    StringJoiner template = new StringJoiner(" ");
    for (String word : sentence.split(" ", -1)) {
      // A gap in the user's own text is taken out too, so that every gap left is one of ours.
      if (word.chars().anyMatch(letter -> letter == GAP || Character.isDigit(letter))) {
        words.add(pooled(word));
        template.add(String.valueOf(GAP));
      } else {
        template.add(word);
      }
    }
    return new Entry(pooled(template.toString()), firstWord);
  }

  private String pooled(String text) {
    return pool.computeIfAbsent(text, unused -> text);
  }
}
