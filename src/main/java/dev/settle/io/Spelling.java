package dev.settle.io;

import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Tells a misspelt key from one that means something else, in formats that allow other keys. */
public final class Spelling {
  private static final Pattern SEPARATORS = Pattern.compile("[^\\p{L}\\p{N}]");

  /** Two edits turn a shorter key into another word too easily, as {@code time} into name. */
  private static final int LONG_KEY = 8;

  private Spelling() {}

  /**
   * Returns whether {@code written} is {@code known} but for case, separators and a slip. A slip is
   * a letter that is added, dropped, changed or swapped with the next. A long key may have two.
   */
  public static boolean isNear(String written, String known) {
    String found = letters(written);
    String wanted = letters(known);
    LevenshteinDistance distance = new LevenshteinDistance(wanted.length() < LONG_KEY ? 1 : 2);
    return distance.apply(found, wanted) >= 0 || isSwapped(found, wanted);
  }

  private static String letters(String key) {
    return SEPARATORS.matcher(key).replaceAll("").toLowerCase(Locale.ROOT);
  }

  private static boolean isSwapped(String found, String wanted) {
    for (int i = 0; i + 1 < wanted.length(); i++) {
      String swapped =
          wanted.substring(0, i)
              + wanted.charAt(i + 1)
              + wanted.charAt(i)
              + wanted.substring(i + 2);
      if (swapped.equals(found)) {
        return true;
      }
    }
    return false;
  }
}
