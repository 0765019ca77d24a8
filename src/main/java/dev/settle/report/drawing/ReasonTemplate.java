package dev.settle.report.drawing;

import dev.settle.report.drawing.Drawing.Reason;
import java.util.List;
import org.eclipse.collections.api.map.primitive.ObjectIntMap;
import org.eclipse.collections.impl.map.mutable.primitive.ObjectIntHashMap;

/**
 * A reason with the names of nodes taken out, which leaves words that thousands of reasons share.
 * The page puts the name of {@code box} before a text that starts with a space, and that of {@code
 * other}, if there is one, in place of each {@link #GAP}.
 */
record ReasonTemplate(int subject, int box, int other, String text) {
  private static final String GAP = "{}";

  static List<ReasonTemplate> ofReasons(Drawing drawing) {
    ObjectIntHashMap<String> boxes = new ObjectIntHashMap<>();
    for (int box = 0; box < drawing.boxes.size(); box++) {
      boxes.put(drawing.boxes.get(box).name(), box);
    }
    return drawing.reasons.stream().map(reason -> of(reason, drawing, boxes)).toList();
  }

  private static ReasonTemplate of(Reason reason, Drawing drawing, ObjectIntMap<String> boxes) {
    int box = reason.sentence().box();
    String text = reason.sentence().text();
    if (box != Drawing.NONE) {
      String own = "'" + drawing.boxes.get(box).name() + "'";
      text = text.startsWith(own + " ") ? text.substring(own.length()) : text;
    }
    String name = firstQuoted(text);
    if (name.isEmpty() || !boxes.containsKey(name) || text.contains("{") || text.contains("}")) {
      return new ReasonTemplate(reason.subject(), box, Drawing.NONE, text);
    }
    return new ReasonTemplate(reason.subject(), box, boxes.get(name), text.replace(name, GAP));
  }

  private static String firstQuoted(String text) {
    int start = text.indexOf('\'') + 1;
    int end = text.indexOf('\'', start);
    return end < 0 ? "" : text.substring(start, end);
  }
}
