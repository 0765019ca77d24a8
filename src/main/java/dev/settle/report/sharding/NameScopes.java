package dev.settle.report.sharding;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the groups that a box belongs in from JAX's name for it. */
public final class NameScopes {
  /** The name of an argument, or one key on the path to a leaf of its tree. */
  private static final Pattern KEY = Pattern.compile("[^\\[\\]'\".]+");

  private NameScopes() {}

  /**
   * Returns the scopes of an op: {@code jit(step)} and {@code jvp(mlp)} for {@code
   * jit(step)/jvp(mlp)/mul}. A slash within brackets belongs to its scope.
   */
  public static List<String> ofOp(String name) {
    List<String> scopes = new ArrayList<>();
    int start = 0;
    int depth = 0;
    for (int i = 0; i < name.length(); i++) {
      char letter = name.charAt(i);
      if (letter == '(') {
        depth++;
      } else if (letter == ')' && depth > 0) {
        depth--;
      } else if (letter == '/' && depth == 0) {
        if (i > start) {
          scopes.add(name.substring(start, i));
        }
        start = i + 1;
      }
    }
    return scopes;
  }

  /** Returns {@code params}, {@code 0} and {@code w} for the argument {@code params[0]['w']}. */
  public static List<String> ofArgument(String name) {
    List<String> keys = new ArrayList<>();
    for (Matcher key = KEY.matcher(name); key.find(); ) {
      keys.add(key.group());
    }
    return keys;
  }

  /** Returns how many scopes two lists share at their start. */
  static int sharedDepth(List<String> these, List<String> those) {
    int depth = 0;
    while (depth < Math.min(these.size(), those.size())
        && these.get(depth).equals(those.get(depth))) {
      depth++;
    }
    return depth;
  }
}
