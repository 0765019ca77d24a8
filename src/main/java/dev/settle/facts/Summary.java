package dev.settle.facts;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Solution;
import dev.settle.graph.Value;
import dev.settle.io.Escapes;
import dev.settle.lattice.Subset;
import dev.settle.lattice.device.DeviceId;
import dev.settle.lattice.device.DeviceSet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A few lines that tell a person what a table of facts holds, whatever its size. */
public final class Summary {
  private static final int DEVICES_SHOWN = 32;
  private static final int FACTS_SHOWN = 8;
  private static final int LONGEST_FACT = 100;
  private static final int COLUMN = 11;

  /** How many values have a fact, and the first of them. */
  private static final class Tally {
    final Value first;
    int count;

    Tally(Value first) {
      this.first = first;
    }
  }

  private final FactTable table;
  private final List<String> lines = new ArrayList<>();

  private Summary(FactTable table) {
    this.table = table;
  }

  /** Returns the summary, as lines that are safe on a terminal. */
  public static List<String> of(FactTable table) {
    Summary summary = new Summary(table);
    List<Analysis<?>> onDevices = new ArrayList<>(table.analyses());
    onDevices.removeIf(analysis -> !analysis.lattice().equals(DeviceSet.UNION));
    if (!onDevices.isEmpty()) {
      summary.addDevices(onDevices);
    }
    for (Analysis<?> analysis : table.analyses()) {
      if (!onDevices.contains(analysis)) {
        summary.addCommonest(analysis);
      }
    }
    summary.lines.replaceAll(Escapes::terminal);
    return summary.lines;
  }

  private <T> Map<T, Tally> tally(Analysis<T> analysis) {
    Map<T, Tally> tallies = new HashMap<>();
    Solution solution = table.solution();
    List<Value> values = table.values();
    T previous = null;
    Tally tally = null;
    for (int i = 0; i < values.size(); i++) {
      T fact = solution.get(analysis, values.get(i));
      if (tally == null || fact != previous) {
        tally = tallies.get(fact);
        if (tally == null) {
          tally = new Tally(values.get(i));
          tallies.put(fact, tally);
        }
        previous = fact;
      }
      tally.count++;
    }
    return tallies;
  }

  /** One row for each device and one column for each analysis. */
  private void addDevices(List<Analysis<?>> analyses) {
    int columns = analyses.size();
    int[][] byDevice = new int[table.graph().deviceNames().size()][columns];
    int[] several = new int[columns];
    int[] none = new int[columns];
    StringBuilder header = new StringBuilder();
    for (int column = 0; column < columns; column++) {
      header.append(cell(analyses.get(column).name()));
      for (Map.Entry<?, Tally> entry : tally(analyses.get(column)).entrySet()) {
        DeviceSet devices = (DeviceSet) entry.getKey();
        int count = entry.getValue().count;
        if (devices.isEmpty()) {
          none[column] += count;
        } else if (devices.isAll() || devices.size() > 1) {
          several[column] += count;
        }
        for (DeviceId device : devices.isAll() ? DeviceSet.EMPTY : devices) {
          byDevice[device.index()][column] += count;
        }
      }
    }
    lines.add("");
    lines.add(header + "  values on each device");
    addDeviceRows(byDevice);
    lines.add(row(several, "(on more than one, counted above under each)"));
    lines.add(row(none, "(on none)"));
  }

  private void addDeviceRows(int[][] byDevice) {
    Map<String, int[]> rows = new TreeMap<>();
    for (int device = 0; device < byDevice.length; device++) {
      for (int count : byDevice[device]) {
        if (count > 0) {
          rows.put(table.graph().deviceNames().name(new DeviceId(device)), byDevice[device]);
        }
      }
    }
    int shown = 0;
    for (Map.Entry<String, int[]> row : rows.entrySet()) {
      if (shown++ == DEVICES_SHOWN) {
        lines.add(
            " ".repeat(COLUMN * row.getValue().length)
                + "  and "
                + (rows.size() - DEVICES_SHOWN)
                + " more devices");
        break;
      }
      lines.add(row(row.getValue(), row.getKey()));
    }
  }

  private <T> void addCommonest(Analysis<T> analysis) {
    // Several facts may print alike, as "not constant" and "dead" do.
    Map<String, Tally> byText = new TreeMap<>();
    List<Map.Entry<T, Tally>> tallies = new ArrayList<>(tally(analysis).entrySet());
    tallies.sort(Comparator.comparingInt(entry -> entry.getValue().first.id()));
    List<Tally> ofLargeSets = new ArrayList<>();
    for (Map.Entry<T, Tally> entry : tallies) {
      Tally tally = entry.getValue();
      // To print each of many large sets would be quadratic, and only a few are shown.
      if (entry.getKey() instanceof Subset<?> set && !set.isAll() && set.size() > LONGEST_FACT) {
        ofLargeSets.add(tally);
      } else {
        String text = analysis.print(table.graph(), entry.getKey());
        byText.computeIfAbsent(text, unused -> new Tally(tally.first)).count += tally.count;
      }
    }
    List<Tally> rows = new ArrayList<>(byText.values());
    rows.addAll(ofLargeSets);
    rows.sort(Comparator.comparingInt(row -> -row.count));
    lines.add("");
    lines.add(cell("values") + "  " + analysis.name());
    for (Tally row : rows.subList(0, Math.min(FACTS_SHOWN, rows.size()))) {
      String fact = analysis.print(table.graph(), table.solution().get(analysis, row.first));
      lines.add(row(new int[] {row.count}, brief(fact) + "  (such as " + row.first + ")"));
    }
    if (rows.size() > FACTS_SHOWN) {
      lines.add(cell("") + "  and " + (rows.size() - FACTS_SHOWN) + " more facts");
    }
  }

  static String brief(String fact) {
    return fact.length() <= LONGEST_FACT ? fact : fact.substring(0, LONGEST_FACT) + "...";
  }

  private static String row(int[] counts, String label) {
    StringBuilder row = new StringBuilder();
    for (int count : counts) {
      row.append(cell(Integer.toString(count)));
    }
    return row + "  " + label;
  }

  private static String cell(String text) {
    return " ".repeat(Math.max(1, COLUMN - text.length())) + text;
  }
}
