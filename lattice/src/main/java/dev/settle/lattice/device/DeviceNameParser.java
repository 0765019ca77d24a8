package dev.settle.lattice.device;

import java.math.BigInteger;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads one device name. The fields read so far survive a failure. */
final class DeviceNameParser {
  private static final List<String> OLD_TYPES = List.of("cpu", "CPU", "gpu", "GPU");
  private static final int MOST_DIGITS = 20;

  private final String text;
  private int position;
  private boolean failed;

  private @Nullable String job;
  private @Nullable Integer replica;
  private @Nullable Integer task;
  private @Nullable String type;
  private @Nullable Integer id;

  DeviceNameParser(String text) {
    this.text = text;
  }

  DeviceName name() {
    return new DeviceName(job, replica, task, type, id);
  }

  boolean readFullName() {
    if (text.equals("/")) {
      return true;
    }
    while (!failed && position < text.length()) {
      readPart();
    }
    return !failed;
  }

  boolean readLocalName() {
    position = 0;
    failed = false;
    String localType = word();
    if (localType == null) {
      return false;
    }
    type = localType;
    if (!skip(":")) {
      return false;
    }
    id = number();
    return !failed && position == text.length();
  }

  private void readPart() {
    if (skip("/job:")) {
      job = skip("*") ? null : word();
    } else if (skip("/replica:")) {
      replica = numberOrAny();
    } else if (skip("/task:")) {
      task = numberOrAny();
    } else if (skip("/device:")) {
      type = skip("*") ? null : word();
      id = skip(":") ? numberOrAny() : null;
    } else {
      readOldSpelling();
    }
  }

  private void readOldSpelling() {
    for (String oldType : OLD_TYPES) {
      if (skip("/" + oldType + ":")) {
        type = oldType.toUpperCase(Locale.ROOT);
        id = numberOrAny();
        return;
      }
    }
    failed = true;
  }

  private @Nullable String word() {
    int start = position;
    if (!isLetter(peek())) {
      failed = true;
      return null;
    }
    while (isLetter(peek()) || isDigit(peek()) || peek() == '_') {
      position++;
    }
    return text.substring(start, position);
  }

  private @Nullable Integer numberOrAny() {
    return skip("*") ? null : number();
  }

  /** TensorFlow reads 64 unsigned bits and keeps the low 32 as a signed number. */
  private @Nullable Integer number() {
    while (peek() == '0' && position + 1 < text.length() && isDigit(text.charAt(position + 1))) {
      position++;
    }
    int start = position;
    while (isDigit(peek())) {
      position++;
    }
    if (position > start && position - start <= MOST_DIGITS) {
      BigInteger value = new BigInteger(text.substring(start, position));
      if (value.bitLength() <= Long.SIZE) {
        return value.intValue();
      }
    }
    failed = true;
    return null;
  }

  private boolean skip(String prefix) {
    boolean present = text.startsWith(prefix, position);
    if (present) {
      position += prefix.length();
    }
    return present;
  }

  private char peek() {
    return position < text.length() ? text.charAt(position) : '\0';
  }

  private static boolean isLetter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }
}
