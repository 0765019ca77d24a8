package example.bytecode;

import java.util.Objects;

/** Code to be analysed. Each method whose name starts with "bad" has a finding. */
final class Samples {
  interface Source {
    String get();
  }

  static final class Empty implements Source {
    @Override
    public String get() {
      return null;
    }
  }

  int count;

  static String same(String text) {
    return text;
  }

  static String sameAgain(long padding, String text, int times) {
    return times == 0 ? same(text) : sameAgain(padding, text, times - 1);
  }

  static int badThroughCalls() {
    String text = null;
    String copy = sameAgain(1, text, 3);
    return copy.length();
  }

  static int anotherCaller() {
    return sameAgain(1, "text", 3).length();
  }

  static int badParameter(Samples samples) {
    return samples.count + samples.hashCode();
  }

  static int passesNull() {
    return badParameter(null);
  }

  static int badVirtualCall(Source source) {
    return source.get().length();
  }

  static int badInHandler(Object lock) {
    String text = null;
    try {
      text = lock.toString();
    } catch (IllegalStateException failure) {
      return text.length();
    }
    return text.length();
  }

  static int tested(Source source) {
    String text;
    if ((text = source.get()) != null) {
      return text.length();
    }
    Object other = source.get();
    return other instanceof String ? other.hashCode() : 0;
  }

  static int badWrongBranch(Source source) {
    String text = source.get();
    return text == null ? text.length() : 0;
  }

  static int badRequired(Source source) {
    String text = source.get();
    Objects.requireNonNull(text);
    return text.length();
  }
}
