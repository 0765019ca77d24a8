package dev.settle.report;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.Corpus;
import dev.settle.cli.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Uses the page of a sharded program in a headless browser, and compares it with {@code shard}. */
class ShardingPageTest {
  private static final Path PROGRAM = Corpus.fixture("report/sharded.mlir");

  /** Clicks every op, and lists what its panel says in the form of {@code shard}'s tsv. */
  private static final String READ_ALL_PANELS =
      """
      const all = (selector, within = document) => [...within.querySelectorAll(selector)];
      const rows = [];
      for (let op = 0; op < all(".op").length; op++) {
        all(".op")[op].dispatchEvent(new MouseEvent("click"));
        for (const variant of all("#details .variant")) {
          const name = variant.parentNode.firstChild.textContent.split(" ")[0];
          const paths = all(".path", variant).map((path) => path.textContent);
          for (const path of paths.length > 0 ? paths : ["main"]) {
            rows.push([path, name, variant.querySelector(".sharding").textContent].join("\\t"));
          }
        }
      }
      return rows;
      """;

  @RegisterExtension static final Browser browser = new Browser();

  @TempDir Path folder;

  private Path open(Path input, String... options) throws IOException {
    return browser.report(folder, input, options);
  }

  private static List<String> settle(List<Object> command, String... options) {
    List<Object> arguments = new ArrayList<>(command);
    arguments.addAll(List.of(options));
    Run run = Run.settle(arguments.toArray());
    assertEquals(0, run.status(), run.err());
    return run.out().lines().toList();
  }

  private void assertPanelsMatchShard(String... options) throws IOException {
    open(PROGRAM, options);
    Set<String> rows = new TreeSet<>(settle(List.of("shard", PROGRAM, "--format", "tsv"), options));
    rows.remove("function\tvalue\tsharding");
    assertEquals(rows, new TreeSet<Object>((List<?>) browser.run(READ_ALL_PANELS)));
  }

  /** Checks that the panel has the sentences and lines of {@code --why}, in its order. */
  private static void assertExplains(String value) {
    List<String[]> expected =
        settle(List.of("shard", PROGRAM, "--why", value, "--format", "tsv")).stream()
            .map(line -> line.split("\t"))
            .toList();
    List<String> steps = browser.texts("#details .why li");
    assertFalse(expected.isEmpty());
    assertEquals(expected.size(), steps.size(), steps.toString());
    for (int i = 0; i < steps.size(); i++) {
      String[] fields = expected.get(i);
      assertTrue(steps.get(i).contains(fields[5].replace("/home/private/", "")), steps.get(i));
      if (fields[4].contains(".py")) {
        assertTrue(steps.get(i).endsWith(fields[4].replace("/home/private/", "")), steps.get(i));
      }
    }
  }

  @Test
  void everyPanelHasTheShardingsOfShard() throws IOException {
    assertPanelsMatchShard();
  }

  @Test
  void theOptionsOfShardChangeThePage() throws IOException {
    assertPanelsMatchShard("--set", "x=[model,data]", "--mesh", "data=16", "--shardy-only");
    assertEquals(List.of("data=16, model=2 32 devices"), browser.texts("#mesh .mesh"));
  }

  @Test
  void thePanelExplainsAsWhyDoesForEachCall() throws IOException {
    open(PROGRAM);
    browser.search("dot_general");
    assertTrue(browser.texts("#details dd").contains("train.py:14"));
    assertExplains("%6~2");

    browser.search("tanh");
    assertExplains("main/0:act:%0");
    browser.click("#details option:last-child");
    assertExplains("main/1:act:%0");

    browser.search("abs");
    assertExplains("%5");
  }

  @Test
  void thePanelSaysWhenOnlyTheOrderOfOpsDecides() throws IOException {
    Path program = Corpus.example("competing.mlir");
    open(program);
    browser.search("%free");
    List<String> why = settle(List.of("shard", program), "--why", "%free");
    assertEquals(
        why.subList(why.size() - 2, why.size()).stream()
            .map(line -> line.strip().replace(program.getParent() + "/", ""))
            .toList(),
        browser.texts("#details .order"));

    browser.search("%on_x");
    assertEquals(List.of(), browser.texts("#details .order"));
  }

  @Test
  void collectivesAreOnEdgesAndBetweenClosedGroups() throws IOException {
    open(PROGRAM);
    String gather = "all-gather over data · 64.0 MiB";
    assertEquals(
        Set.of("all-reduce over model · 16.0 MiB × 12", gather),
        Set.copyOf(browser.texts(".bytes text")));
    assertEquals(
        List.of("all-reduce model 1 192.0 MiB", "all-gather data 1 64.0 MiB"),
        browser.texts("#traffic tbody tr"));

    browser.click("#close-all");
    browser.click(".group[aria-label='@main'] .toggle");
    assertTrue(browser.names(".group").containsAll(List.of("params", "encoder", "head")));
    assertEquals(List.of(gather), browser.texts(".bytes text"));

    browser.click("#traffic tbody tr");
    browser.click("#details .collective .link");
    assertEquals(List.of("%6~2"), browser.names(".selected"));
  }

  @Test
  void theSidebarHasMemoryAndFindingsThatLeadToTheirOps() throws IOException {
    open(PROGRAM);
    assertEquals(List.of("56.0 MiB", "112.0 MiB"), browser.texts("#memory dd").subList(0, 2));
    browser.click(".finding");
    assertTrue(browser.texts("#details .subject").get(0).contains("@kernel"));
    assertTrue(browser.names(".op:not(.faded)").contains("%4"));
  }

  @Test
  void namesStayTextAndFoldersStayPrivate() throws IOException {
    String odd = Samples.HOSTILE + " § $& 1";
    String text = Files.readString(PROGRAM).replace("loc(\"x\")", "loc(\"" + odd + "\")");
    Path page = open(Files.writeString(folder.resolve("odd.mlir"), text));
    browser.search("tanh");
    assertTrue(browser.texts("#details .why li").get(0).startsWith("%arg0 (" + odd + "): "));
    assertEquals(List.of(), browser.texts("img"));
    assertEquals("odd.mlir · Settle", browser.title());
    assertFalse(Files.readString(page).contains("/home/private"));
    assertFalse(Files.readString(page).contains(folder.toString()));
  }
}
