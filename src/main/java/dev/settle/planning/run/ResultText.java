package dev.settle.planning.run;

import dev.settle.io.ByteSizes;
import dev.settle.io.Escapes;
import dev.settle.io.Plurals;
import dev.settle.planning.Device;
import dev.settle.planning.Numbers;
import dev.settle.planning.Problem;
import dev.settle.planning.formats.CostSource;
import dev.settle.planning.formats.CostedStep;
import dev.settle.planning.formats.Stage;
import dev.settle.planning.formats.Workload;
import dev.settle.planning.score.Score;
import dev.settle.planning.score.Score.Usage;
import dev.settle.planning.score.Violation;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Words a score or a plan for a person, in a few lines whatever the problem's size. */
public final class ResultText {
  private static final int MOST_DEVICES = 16;
  private static final int MOST_NAMES = 4;
  private static final int MOST_VIOLATIONS = 20;
  private static final MathContext FEW_DIGITS = new MathContext(6);

  private final Workload workload;
  private final Problem problem;
  private final CostSource costs;
  private final CostedStep step;
  private final List<String> lines = new ArrayList<>();

  private ResultText(Workload workload) {
    this.workload = workload;
    problem = workload.problem();
    costs = workload.costs();
    step = workload.step();
    lines.add(
        "%s: %s, %s, %s"
            .formatted(
                problem.name(),
                Plurals.count(problem.taskCount(), "node"),
                Plurals.count(problem.edges().size(), "edge"),
                Plurals.count(problem.deviceCount(), "device")));
    lines.addAll(costs.sentences());
    step.sentence().ifPresent(lines::add);
    lines.add("");
  }

  /** Describes a placement that the user gave. */
  public static List<String> of(Workload workload, Score score) {
    ResultText text = new ResultText(workload);
    text.addValue(score);
    return text.endingWith(score);
  }

  /** Describes what a method found. */
  public static List<String> of(Workload workload, Outcome outcome) {
    ResultText text = new ResultText(workload);
    text.lines.add("method: " + outcome.method());
    text.addValue(outcome.score());
    text.lines.add("lower bound: " + text.time(shownBound(outcome)));
    outcome.gap().ifPresent(gap -> text.lines.add("gap: " + text.percent(gap)));
    return text.endingWith(outcome.score());
  }

  /** A proof lowers its bound a little to allow for rounding, which would show 59 as 58.9999999. */
  private static double shownBound(Outcome outcome) {
    double bound = outcome.lowerBound();
    if (!Double.isFinite(bound) || bound == outcome.score().cost()) {
      return bound;
    }
    double round = BigDecimal.valueOf(bound).round(FEW_DIGITS).doubleValue();
    return LowerBound.meets(round, bound) ? round : bound;
  }

  private String percent(double gap) {
    if (gap == 0) {
      return step.isGuess() ? "0% (if the guesses hold)" : "0% (optimal)";
    }
    return gap < 1e-4 ? "under 0.01%" : String.format(Locale.ROOT, "%.2f%%", 100 * gap);
  }

  private String time(double value) {
    return Numbers.plain(value) + (costs.origin() == CostSource.Origin.FILE ? "" : " ms");
  }

  private void addValue(Score score) {
    if (score.value().isPresent()) {
      String value = time(score.value().getAsDouble());
      lines.add(problem.objective() + ": " + value + step.condition() + " (" + Score.CAVEAT + ")");
    }
    lines.add("feasible: " + (score.feasible() ? "yes" : "no"));
  }

  private List<String> endingWith(Score score) {
    addViolations(score.violations());
    addUsage(score.usage(), step.devicesOfUnknownMemory(score));
    addStages(workload.stages(score));
    return lines.stream().map(Escapes::terminal).toList();
  }

  private void addViolations(List<Violation> violations) {
    if (!violations.isEmpty()) {
      lines.add("");
    }
    for (Violation violation :
        violations.subList(0, Math.min(violations.size(), MOST_VIOLATIONS))) {
      lines.add("violation[" + violation.rule().code() + "]: " + violation.message());
    }
    addRest(violations.size() - MOST_VIOLATIONS, "violations");
  }

  private void addUsage(List<Usage> all, Set<Device> unsized) {
    if (all.isEmpty()) {
      return;
    }
    List<Usage> shown = new ArrayList<>(all);
    if (shown.size() > MOST_DEVICES) {
      shown.sort(Comparator.comparingDouble(Usage::load).reversed());
      shown.subList(MOST_DEVICES, shown.size()).clear();
    }
    int width =
        shown.stream().mapToInt(usage -> usage.device().name().length()).max().orElseThrow();
    String row = "%-" + Math.max(width, "device".length()) + "s  %7s  %14s  %10s";
    lines.add("");
    lines.add(row.formatted("device", "nodes", "load", "memory"));
    for (Usage usage : shown) {
      String known = ByteSizes.describe((long) usage.memory());
      String memory = unsized.contains(usage.device()) ? known + " + unknown" : known;
      lines.add(
          row.formatted(usage.device().name(), usage.tasks(), Numbers.plain(usage.load()), memory));
    }
    addRest(all.size() - MOST_DEVICES, "devices");
  }

  private void addStages(List<Stage> stages) {
    for (int i = 0; i < Math.min(stages.size(), MOST_DEVICES); i++) {
      Stage stage = stages.get(i);
      lines.add("");
      lines.add("stage %d, on %s".formatted(i + 1, stage.device()));
      addNames("layers", stage.layers());
      addNames("scopes", stage.scopes());
      addNames("lines", stage.lines());
      addNames("nodes", stage.lines().isEmpty() ? stage.nodes() : List.of());
      addNames("holds", stage.arguments());
    }
    addRest(stages.size() - MOST_DEVICES, "stages");
  }

  /** Of a long list, the first and the last name say where a stage starts and ends. */
  private void addNames(String label, List<String> names) {
    if (names.isEmpty()) {
      return;
    }
    String shown =
        names.size() <= MOST_NAMES
            ? String.join(", ", names)
            : "%s, %s, ..., %s (%d in all)"
                .formatted(names.get(0), names.get(1), names.get(names.size() - 1), names.size());
    lines.add("  %-7s %s".formatted(label + ":", shown));
  }

  private void addRest(int count, String things) {
    if (count > 0) {
      lines.add("and " + count + " more " + things + "; --format json lists them all");
    }
  }
}
