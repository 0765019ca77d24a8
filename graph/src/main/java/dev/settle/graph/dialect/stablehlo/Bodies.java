package dev.settle.graph.dialect.stablehlo;

import dev.settle.graph.Attribute;
import java.util.Optional;

/** Finds the part of an attribute's text that a custom form writes. */
final class Bodies {
  private Bodies() {}

  /** Returns what stands between two ends of an attribute that is kept as text, if it has both. */
  static Optional<String> between(String start, Optional<Attribute> attribute, String end) {
    return attribute
        .filter(Attribute.Opaque.class::isInstance)
        .map(Attribute::toString)
        .filter(text -> text.startsWith(start) && text.substring(start.length()).endsWith(end))
        .map(text -> text.substring(start.length(), text.length() - end.length()));
  }
}
