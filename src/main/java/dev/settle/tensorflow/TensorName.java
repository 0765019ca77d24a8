package dev.settle.tensorflow;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An output of a node in the main graph, as a session's feeds and fetches name it.
 *
 * @param node the node's name, which {@link Body#node} looks up
 * @param output the output's index, which is 0 where only a node is named
 */
public record TensorName(String node, int output) {
  private static final Pattern NUMBERED = Pattern.compile("(.*):(\\d{1,9})");

  /** Reads {@code node:1}, {@code node} or {@code ^node}. */
  public static TensorName parse(String text) {
    Matcher numbered = NUMBERED.matcher(text);
    if (numbered.matches()) {
      return new TensorName(numbered.group(1), Integer.parseInt(numbered.group(2)));
    }
    return new TensorName(text.startsWith("^") ? text.substring(1) : text, 0);
  }

  @Override
  public String toString() {
    return node + ":" + output;
  }
}
