package dev.settle.graph.mlir.text;

import dev.settle.graph.Location;
import dev.settle.graph.Text;
import java.util.function.BiConsumer;

/** Spells locations as MLIR does. */
public final class LocationText {
  private LocationText() {}

  /** Returns {@code loc(...)}, with no alias in it. */
  public static String inline(Location location) {
    StringBuilder text = new StringBuilder("loc(");
    appendInline(location, text);
    return text.append(')').toString();
  }

  private static void appendInline(Location location, StringBuilder text) {
    append(location, text, LocationText::appendInline);
  }

  /** Appends one level of a location, and lets {@code part} append each that it holds. */
  public static void append(
      Location location, StringBuilder text, BiConsumer<Location, StringBuilder> part) {
    if (location instanceof Location.Position position) {
      text.append(Text.of(position.file()));
      text.append(':').append(Integer.toUnsignedLong(position.line()));
      text.append(':').append(Integer.toUnsignedLong(position.column()));
    } else if (location instanceof Location.Named named) {
      text.append(Text.of(named.name()));
      if (!(named.inner() instanceof Location.Unknown)) {
        part.accept(named.inner(), text.append('('));
        text.append(')');
      }
    } else if (location instanceof Location.CallSite site) {
      part.accept(site.callee(), text.append("callsite("));
      part.accept(site.caller(), text.append(" at "));
      text.append(')');
    } else if (location instanceof Location.Fused fused) {
      text.append("fused").append(fused.metadata().map(how -> "<" + how + ">").orElse(""));
      text.append('[');
      for (int i = 0; i < fused.parts().size(); i++) {
        part.accept(fused.parts().get(i), text.append(i == 0 ? "" : ", "));
      }
      text.append(']');
    } else {
      text.append("unknown");
    }
  }
}
