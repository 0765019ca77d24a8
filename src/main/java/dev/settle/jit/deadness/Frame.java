package dev.settle.jit.deadness;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The inside of a loop, or the top level of a graph. Each is made once. */
final class Frame {
  private final String name;
  private final Frame parent;
  private final Frame outermost;
  private final Map<String, Frame> children = new HashMap<>();

  private Frame(String name, @Nullable Frame parent) {
    this.name = name;
    this.parent = parent == null ? this : parent;
    this.outermost = parent == null || !parent.isLoop() ? this : parent.outermost;
  }

  static Frame topLevel() {
    return new Frame("", null);
  }

  Frame child(String childName) {
    return children.computeIfAbsent(childName, key -> new Frame(key, this));
  }

  String name() {
    return name;
  }

  boolean isLoop() {
    return !parent.equals(this);
  }

  /** Returns the frame around this one. The top level is its own parent. */
  Frame parent() {
    return parent;
  }

  /** Returns the outermost loop that this frame is, or is in. */
  Frame outermost() {
    return outermost;
  }

  @Override
  public String toString() {
    return name;
  }
}
