package dev.settle.planning.comparison;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Makes the text of every chart and table, each under the name of its file. */
public final class Figures {
  private Figures() {}

  /** Returns, in SVG, the values and the performance profile of each objective, and a summary. */
  public static Map<String, String> charts(List<Comparison> comparisons, Conditions conditions) {
    Map<String, String> files = new LinkedHashMap<>();
    for (Comparison comparison : comparisons) {
      files.put(comparison.objective + ".svg", BarCharts.values(comparison, conditions));
      files.put(
          "profile-" + comparison.objective + ".svg",
          PerformanceProfile.draw(comparison, conditions));
    }
    files.put("summary.svg", BarCharts.summary(comparisons, conditions));
    return files;
  }

  /** Returns each objective's table of methods by graphs, in Markdown and in LaTeX. */
  public static Map<String, String> tables(List<Comparison> comparisons, Conditions conditions) {
    Map<String, String> files = new LinkedHashMap<>();
    for (Comparison comparison : comparisons) {
      MethodTable table = MethodTable.of(comparison, conditions);
      files.put(comparison.objective + ".md", Markdown.of(table));
      files.put(comparison.objective + ".tex", Latex.of(table));
    }
    return files;
  }
}
