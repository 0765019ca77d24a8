package dev.settle.report;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.collect.Lists;
import dev.settle.Corpus;
import dev.settle.cli.Run;
import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Solver;
import dev.settle.facts.Columns;
import dev.settle.facts.FactTable;
import dev.settle.graph.Value;
import dev.settle.report.PanelReader.Chain;
import dev.settle.report.PanelReader.Shown;
import dev.settle.tensorflow.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The panel of every value, as a browser renders it, beside what {@code analyze} prints. */
class AgreementWithAnalyzeTest {
  @RegisterExtension static final Browser browser = new Browser();

  private static final String DEVICES = "location,demand";
  private static final String OVERVIEW = "constants,ranges,liveness";
  private static final String ALL = String.join(",", Columns.names());
  private static final int PAGES_AT_ONCE = 20;

  /** Of the corpus every so many files are read. With 1, the test takes some minutes. */
  private static final int STRIDE = Integer.getInteger("settle.page.stride", 10);

  private record Case(Path file, String analyses, String context) {
    Run run(String command, Object... more) {
      Object[] own = {command, file, "--analysis", analyses, "--context", context};
      return Run.settle(Stream.concat(Stream.of(own), Stream.of(more)).toArray());
    }

    Solver solver() {
      return context.equals("all")
          ? new Solver().withAllContexts()
          : new Solver().withContext(Integer.parseInt(context));
    }
  }

  /** The lines of {@code --why} for one value and analysis, in the form of {@link Shown}. */
  private record Why(List<String> remarks, List<Chain> chains) {
    static Why parse(List<String> lines) {
      List<String> remarks = new ArrayList<>();
      List<List<String>> chains = new ArrayList<>();
      for (String line : lines.subList(1, lines.size())) {
        String words = plain(line.strip().replaceFirst("^-> ", ""));
        if (line.startsWith("    ")) {
          chains.get(chains.size() - 1).add(words);
        } else if (line.endsWith(" comes from")) {
          chains.add(new ArrayList<>(List.of(words)));
        } else if (!words.matches("and \\d+ more origins")) {
          remarks.add(words);
        }
      }
      return new Why(remarks, chains.stream().map(Why::chainOf).toList());
    }

    private static Chain chainOf(List<String> lines) {
      List<String> steps = lines.subList(1, lines.size());
      int length = 0;
      for (String step : steps) {
        length += step.startsWith("... ") ? Integer.parseInt(step.replaceAll("\\D", "")) : 1;
      }
      return new Chain(lines.get(0), steps.stream().limit(6).toList(), length);
    }
  }

  @TempDir Path folder;

  private final List<String> differences = new ArrayList<>();
  private int facts;
  private int chains;

  @Test
  void onTheExamples() throws IOException {
    List<Case> cases = new ArrayList<>();
    for (String name : List.of("loop", "results-and-dead-code", "cond_while.region")) {
      for (String context : List.of("0", "1", "all")) {
        cases.add(new Case(Corpus.fixture("report/" + name + ".mlir"), DEVICES, context));
      }
    }
    cases.add(new Case(Corpus.fixture("report/cond_while.executor.mlir"), DEVICES, "0"));
    for (String name : List.of("aligned", "branches", "counter", "threads", "towers")) {
      cases.add(new Case(Corpus.example(name + ".mlir"), ALL, "0"));
    }
    cases.add(new Case(Corpus.example("clusters.pbtxt"), ALL, "0"));
    cases.add(new Case(Corpus.example("threads.mlir"), "uniformity", "all"));
    compare(cases);
  }

  @Test
  void onTheCorpus() throws IOException {
    List<Path> files = new ArrayList<>();
    for (String part : List.of("mlir/real", "mlir/cases", "public-mlir")) {
      try (Stream<Path> tree = Files.walk(Corpus.path(part))) {
        tree.filter(file -> file.toString().endsWith(".mlir")).sorted().forEach(files::add);
      }
    }
    for (String model :
        List.of("input_pipeline_to_gpu", "lstm_v1_infer", "ps_resource", "towers")) {
      files.add(Corpus.path("placer/cases/models/" + model + ".pb"));
    }
    compare(
        IntStream.range(0, files.size())
            .filter(number -> number % STRIDE == 0)
            .mapToObj(number -> new Case(files.get(number), DEVICES + "," + OVERVIEW, "0"))
            .toList());
  }

  private void compare(List<Case> cases) throws IOException {
    PanelReader reader = null;
    Path page = folder.resolve("page.html");
    int pages = 0;
    for (List<Case> batch : Lists.partition(cases, PAGES_AT_ONCE)) {
      List<Case> drawn = new ArrayList<>();
      List<String> data = new ArrayList<>();
      for (Case each : batch) {
        if (each.run("report", "-o", page).status() == 0) {
          drawn.add(each);
          data.add(PanelReader.dataOf(Files.readString(page)));
        } else {
          assertEquals(2, each.run("analyze").status(), "only analyze reads " + each);
        }
      }
      reader = reader == null ? new PanelReader(browser, folder, Files.readString(page)) : reader;
      List<List<Shown>> panels = reader.read(data);
      for (int i = 0; i < drawn.size(); i++) {
        compare(drawn.get(i), panels.get(i));
      }
      pages += drawn.size();
    }
    String counts =
        "%d of %d files, %d facts, %d chains, %d differences"
            .formatted(pages, cases.size(), facts, chains, differences.size());
    System.out.println(counts);
    assertEquals("", String.join("\n", differences.stream().limit(20).toList()), counts);
    assertTrue(chains > pages, counts);
  }

  /**
   * The facts are those of {@code --format tsv}. To run the command for each value would read the
   * file each time, so the reasons are the lines that it prints, which one run confirms.
   */
  private void compare(Case each, List<Shown> panels) {
    Program program = Program.read(each.file());
    Columns columns =
        Columns.of(List.of(each.analyses().split(",")), program.graph(), each.solver());
    List<Analysis<?>> analyses = columns.analyses();
    FactTable table =
        new FactTable(
            each.solver().solve(program.graph(), analyses.toArray(Analysis<?>[]::new)),
            analyses,
            program.model().isPresent());
    String outside = program.model().isPresent() ? "main" : FactTable.NONE;
    Map<List<String>, Deque<Shown>> shown = new HashMap<>();
    for (Shown one : panels) {
      String function = one.function().isEmpty() ? outside : one.function();
      shown
          .computeIfAbsent(
              List.of(function, one.value(), one.analysis()), key -> new ArrayDeque<>())
          .add(one);
    }
    List<String> rows = each.run("analyze", "--format", "tsv").out().lines().toList();
    for (int row = 0; row < rows.size(); row++) {
      String[] cells = rows.get(row).replace("\\\\", "\\").split("\t", -1);
      Value value = table.values().get(row);
      boolean isHidden =
          value.name().isEmpty()
              && value.owner().parent().filter(op -> op.is("tf_executor.island")).isPresent();
      for (int column = 0; column < analyses.size() && !isHidden; column++) {
        Analysis<?> analysis = analyses.get(column);
        List<String> key = List.of(cells[0], cells[1], analysis.name());
        Shown one = shown.getOrDefault(key, new ArrayDeque<>()).poll();
        List<String> lines = columns.explain(table, analysis, value).lines();
        String fault = one == null ? "is not shown" : faultOf(one, cells[2 + column], lines);
        if (one != null && one.dead() == table.solution().isReachable(value)) {
          fault = "dead is " + one.dead();
        }
        if (!fault.isEmpty()) {
          differences.add(each + " " + key + ": " + fault);
        }
        if (row == rows.size() - 1 && column == 0) {
          Run why = each.run("analyze", "--why", "@" + table.functionOf(value) + ":" + value);
          assertTrue(why.out().contains(String.join("\n", lines)), each + " " + key);
        }
      }
    }
    assertFalse(shown.values().stream().anyMatch(rest -> !rest.isEmpty()), each + " shows more");
  }

  /** The page has the first chains of {@code --why}, and leaves out no device. */
  private String faultOf(Shown shown, String fact, List<String> lines) {
    Why why = Why.parse(lines);
    List<Chain> own = shown.chains().stream().map(AgreementWithAnalyzeTest::plain).toList();
    facts++;
    chains += own.size();
    if (!plain(fact).startsWith(plain(shown.fact()).replaceFirst("\\.\\.\\.$", ""))
        || (shown.fact().length() < 1000 && !plain(fact).equals(plain(shown.fact())))) {
      return shown.fact() + " for " + fact;
    }
    int common = Math.min(own.size(), why.chains().size());
    boolean hasMore = own.size() > why.chains().size() && why.chains().size() < 12;
    if (hasMore || !own.subList(0, common).equals(why.chains().subList(0, common))) {
      return own + " for " + why.chains();
    }
    boolean isOfDevices = DEVICES.contains(shown.analysis());
    boolean lacksOrigin =
        isOfDevices
            ? !origins(own).equals(origins(why.chains()))
            : own.isEmpty() != why.chains().isEmpty();
    if (lacksOrigin && !shown.cut()) {
      return "only " + own + " of " + why.chains();
    }
    List<String> remarks = shown.remarks().stream().map(AgreementWithAnalyzeTest::plain).toList();
    return remarks.equals(why.remarks()) ? "" : remarks + " for " + why.remarks();
  }

  private static List<String> origins(List<Chain> chains) {
    return chains.stream().map(Chain::heading).distinct().toList();
  }

  private static Chain plain(Chain chain) {
    List<String> first = chain.first().stream().map(AgreementWithAnalyzeTest::plain).toList();
    return new Chain(plain(chain.heading()), first, chain.length());
  }

  /** A page names no folder. */
  private static String plain(String words) {
    return words.replaceAll(" at \\S*/", " at ");
  }
}
