package dev.settle.planning.profile;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Undoes what lowering and Grappler's optimizers do to the name of a node. */
final class Renames {
  /** Lowering numbers each function that it inlines: {@code while/body/_11/MatMul}. */
  private static final Pattern NUMBERING = Pattern.compile("/_\\d+(?=/)");

  /** A session's node for a fed tensor: {@code _arg_NAME_PORT_INDEX}. */
  private static final Pattern FEED = Pattern.compile("_arg_(.+)_\\d+_\\d+");

  private static final Pattern AFFIXES =
      Pattern.compile("^ConstantFolding/|_recip$|-.*-(LayoutOptimizer|AutoMixedPrecision)$");

  /** This optimizer makes {@code scope/ArithmeticOptimizer/Stage_leaf} of {@code scope/leaf}. */
  private static final String ARITHMETIC = "ArithmeticOptimizer/";

  private final Map<String, List<String>> originals = new HashMap<>();

  /** Returns the names that a recorded node may have had in the model, the likeliest first. */
  List<String> originals(String recorded) {
    return originals.computeIfAbsent(recorded, Renames::undo);
  }

  /** Returns whether two names differ only in the numbers that lowering inserts. */
  static boolean isSame(String recorded, String original) {
    return recorded.equals(original) || NUMBERING.matcher(recorded).replaceAll("").equals(original);
  }

  private static List<String> undo(String recorded) {
    Matcher feed = FEED.matcher(recorded);
    if (feed.matches()) {
      return List.of(feed.group(1));
    }
    String inlined = NUMBERING.matcher(recorded).replaceAll("");
    String name = AFFIXES.matcher(inlined).replaceAll("");
    List<String> names = new ArrayList<>(List.of(recorded, inlined));
    addOriginals(name, names);
    // A node that is added for another is put below it: Sqrt/unary_ops_composition.
    int slash = name.lastIndexOf('/');
    if (slash > 0) {
      addOriginals(name.substring(0, slash), names);
    }
    return names.stream().distinct().toList();
  }

  private static void addOriginals(String name, List<String> names) {
    if (!name.contains(ARITHMETIC)) {
      names.add(name);
      return;
    }
    String plain = name.replace(ARITHMETIC, "");
    String scope = plain.substring(0, plain.lastIndexOf('/') + 1);
    // Both the stage and the leaf may hold underscores, so any of them can be the divide.
    for (int at = plain.indexOf('_', scope.length()); at >= 0; at = plain.indexOf('_', at + 1)) {
      names.add(scope + plain.substring(at + 1));
    }
  }
}
