package dev.settle.graph.dialect.ods;

import dev.settle.graph.Text;
import dev.settle.graph.mlir.syntax.OpParser;
import dev.settle.graph.mlir.syntax.Tokens;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.eclipse.collections.impl.list.mutable.primitive.LongArrayList;

/** The cases of an enum, or the flags of a bit enum, with their keywords and numbers. */
public final class Enumeration {
  private static final Pattern BARE = Pattern.compile("[A-Za-z_]\\w*");

  private final List<String> keywords = new ArrayList<>();
  private final LongArrayList numbers = new LongArrayList();

  /** What stands between flags, or empty if this is no bit enum. */
  private final String separator;

  Enumeration(List<Row> rows) {
    String between = "";
    for (Row row : rows) {
      if (row.keyword().equals("flags")) {
        between = row.subject();
      } else {
        keywords.add(row.subject());
        numbers.add(Long.parseLong(row.get("value")));
      }
    }
    separator = between;
  }

  /** Returns whether one of the keywords, or a string, is next. */
  public boolean isNext(Tokens in) {
    for (String keyword : keywords) {
      if (!keyword.isEmpty() && in.isAt(keyword)) {
        return true;
      }
    }
    return in.peek() == '"';
  }

  /** Reads a case, or flags with their separators, and returns the number. */
  public long read(OpParser parser) {
    Tokens in = parser.tokens();
    if (!separator.isEmpty() && in.peek() == '"') {
      String flags = parser.text().text();
      return number(flags).orElseThrow(() -> parser.error("there are no flags '" + flags + "'"));
    }
    long number = numbers.get(in.choice(keywords));
    while (!separator.isEmpty() && in.accept(separator.charAt(0))) {
      number |= numbers.get(in.choice(keywords));
    }
    return number;
  }

  /** Reads one case, or one flag. */
  long readOne(OpParser parser) {
    boolean isQuoted = parser.tokens().peek() == '"';
    return isQuoted ? read(parser) : numbers.get(parser.tokens().choice(keywords));
  }

  /** Returns the number of a keyword, or of flags with their separators. */
  public OptionalLong number(String text) {
    long number = 0;
    for (String word : separator.isEmpty() ? new String[] {text} : text.split("[,|]", -1)) {
      int index = keywords.indexOf(word.strip());
      if (index < 0) {
        return OptionalLong.empty();
      }
      number |= numbers.get(index);
    }
    return OptionalLong.of(number);
  }

  /** Returns the keyword of a number, or its flags with their separators. */
  public Optional<String> keyword(long number) {
    int index = numbers.indexOf(number);
    if (index >= 0) {
      return Optional.of(keywords.get(index));
    }
    if (separator.isEmpty()) {
      return Optional.empty();
    }
    StringJoiner flags = new StringJoiner(separator.equals(",") ? ", " : " | ");
    long left = number;
    for (int i = 0; i < numbers.size(); i++) {
      long flag = numbers.get(i);
      if (flag != 0 && (number & flag) == flag && (left & flag) != 0) {
        flags.add(keywords.get(i));
        left &= ~flag;
      }
    }
    return left == 0 && number != 0 ? Optional.of(flags.toString()) : Optional.empty();
  }

  /** As {@link #keyword}, but in quotes unless it is one bare word. */
  Optional<String> token(long number) {
    return keyword(number)
        .map(word -> BARE.matcher(word).matches() ? word : Text.of(word).toString());
  }
}
