package dev.settle.io;

import java.math.BigDecimal;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads and formats amounts of memory, such as {@code 80GiB}. */
public final class ByteSizes {
  private static final String[] UNITS = {"KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
  private static final int KIB = 1024;
  private static final String PREFIXES = "KMGT";
  private static final Pattern SIZE =
      Pattern.compile("(\\d{1,19}(?:\\.\\d{1,19})?(?:E\\+?\\d{1,2})?) *(?:([KMGT])(I?))?B?");

  private ByteSizes() {}

  /**
   * Returns the bytes in {@code 80GiB}, {@code 1.5 GB} or {@code 1000000}, or nothing unless the
   * text is such a size, of at least a byte. A GB is 10<sup>9</sup> bytes, and a GiB
   * 2<sup>30</sup>.
   */
  public static OptionalLong parse(String text) {
    Matcher size = SIZE.matcher(text.strip().toUpperCase(Locale.ROOT));
    if (!size.matches()) {
      return OptionalLong.empty();
    }
    BigDecimal bytes = new BigDecimal(size.group(1));
    if (size.group(2) != null) {
      BigDecimal step = BigDecimal.valueOf(size.group(3).isEmpty() ? 1000 : 1024);
      bytes = bytes.multiply(step.pow(PREFIXES.indexOf(size.group(2)) + 1));
    }
    boolean fits =
        bytes.compareTo(BigDecimal.ONE) >= 0
            && bytes.compareTo(BigDecimal.valueOf(Long.MAX_VALUE)) <= 0;
    return fits ? OptionalLong.of(bytes.longValue()) : OptionalLong.empty();
  }

  /** Formats a size for a person: {@code 12 bytes}, {@code 1.5 MiB}. */
  public static String describe(long bytes) {
    if (bytes < KIB) {
      return Plurals.count(bytes, "byte");
    }
    double amount = (double) bytes / KIB;
    int unit = 0;
    for (; amount >= KIB; unit++) {
      amount /= KIB;
    }
    return String.format(Locale.ROOT, "%.1f %s", amount, UNITS[unit]);
  }
}
