package dev.settle.graph;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A string attribute. It holds bytes, since some, such as {@code config_proto}, are binary. */
public final class Text implements Attribute {
  private final byte[] bytes;
  private final String text;

  private Text(byte[] bytes, String text) {
    this.bytes = bytes;
    this.text = text;
  }

  /** Returns the attribute that holds {@code text} in UTF-8. */
  public static Text of(String text) {
    return new Text(text.getBytes(UTF_8), text);
  }

  /** Returns the attribute that holds a copy of {@code bytes}. */
  public static Text ofBytes(byte[] bytes) {
    return new Text(bytes.clone(), new String(bytes, UTF_8));
  }

  /** Returns the bytes read as UTF-8. */
  public String text() {
    return text;
  }

  /** Returns a copy of the bytes. */
  public byte[] bytes() {
    return bytes.clone();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Text that && Arrays.equals(bytes, that.bytes);
  }

  @Override
  public int hashCode() {
    return text.hashCode();
  }

  @Override
  public String toString() {
    return Literals.quoted(bytes);
  }
}
