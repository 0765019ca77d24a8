package dev.settle.placer.repair;

import dev.settle.placer.Diagnostics;
import dev.settle.placer.Edit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Puts edits into words, with one sentence for those that do the same. */
final class Wording {
  private static final int SENTENCES_SHOWN = 4;

  /** What an edit does, as the words before and after the names of the nodes. */
  private record Action(String before, String after) {}

  private Wording() {}

  static String of(List<Edit> edits) {
    Map<Action, List<String>> subjects = new LinkedHashMap<>();
    for (Edit edit : edits) {
      subjects.computeIfAbsent(actionOf(edit), key -> new ArrayList<>()).add(subjectOf(edit));
    }
    List<String> sentences = new ArrayList<>();
    subjects.forEach(
        (action, names) -> {
          if (sentences.size() < SENTENCES_SHOWN) {
            sentences.add(action.before + Diagnostics.abridged(names) + action.after + ".");
          }
        });
    if (edits.size() > 1) {
      sentences.add("That makes " + edits.size() + " edits in all.");
    }
    return String.join(" ", sentences);
  }

  private static Action actionOf(Edit edit) {
    if (edit instanceof Edit.SetDevice set) {
      return change(set.device(), "");
    }
    if (edit instanceof Edit.SetObjectDevice set) {
      return change(set.device(), " in the object graph");
    }
    String target = ((Edit.DropColocation) edit).target();
    return new Action("Remove loc:@" + target + " from the _class of ", "");
  }

  private static Action change(String device, String where) {
    return device.isEmpty()
        ? new Action("Clear the device of ", where)
        : new Action("Set the device of ", where + " to " + device);
  }

  private static String subjectOf(Edit edit) {
    return "'" + (edit.function().isEmpty() ? "" : edit.function() + "/") + edit.node() + "'";
  }
}
