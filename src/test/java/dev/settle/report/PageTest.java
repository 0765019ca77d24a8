package dev.settle.report;

import static dev.settle.tensorflow.Models.floats;
import static dev.settle.tensorflow.Models.input;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.Corpus;
import dev.settle.cli.Run;
import dev.settle.graph.mlir.MlirReader;
import dev.settle.report.drawing.Outline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** Uses the page as a person would, in a headless browser. */
class PageTest {
  private static final String[] TWO_GPUS = {"--devices", "cpu=1,gpu=2"};

  /** Makes a graph large enough to start with its groups closed. */
  private static final String BALLAST = Samples.chain("ballast/n", 45);

  @RegisterExtension static final Browser browser = new Browser();

  @TempDir Path folder;

  private Path open(Path input, String... options) throws IOException {
    return browser.report(folder, input, options);
  }

  private static String group(String label) {
    return ".group[aria-label='" + label + "']";
  }

  @Test
  void opsCanBeColouredByCluster() throws IOException {
    open(Corpus.example("clusters.pbtxt"), "--devices", "cpu=1,gpu=1");
    assertEquals(List.of("device", "cluster"), browser.texts("#legend .tabs button"));
    assertEquals(1, Set.copyOf(browser.attributes(".op .tone", "fill")).size());

    browser.click("#legend .tabs button:last-child");
    List<String> legend = List.of("no cluster", "in/product", "out/step");
    assertEquals(legend, browser.texts("#legend .share-row .name"));
    assertEquals(3, Set.copyOf(browser.attributes(".op .tone", "fill")).size());

    browser.click(".op[aria-label='check']");
    assertTrue(browser.texts("#details").get(0).contains("'check' has the op CheckNumerics"));

    open(Corpus.example("clusters.pbtxt"), "--devices", "cpu=1,gpu=1", "--jit", "off");
    assertEquals(List.of("no cluster"), browser.texts("#legend .share-row .name"));
  }

  @Test
  void groupsOpenAndCloseOnDemand() throws IOException {
    open(Samples.write(folder, Samples.ROUND_TRIP, BALLAST));
    assertEquals(Set.of("data", "net", "ballast"), Set.copyOf(browser.names(".node")));

    browser.click(group("net") + " .toggle");
    assertEquals(List.of("net/a", "net/b", "net/c", "net/loss"), browser.names(".op"));
    assertTrue(browser.areInView(".op"));

    browser.press(group("net"), Keys.ENTER);
    assertEquals(List.of(), browser.names(".op"));

    browser.doubleClick(group("data") + " .label");
    assertEquals(List.of("data/x", "data/scaled"), browser.names(".op"));
    browser.click("#close-all");
    assertEquals(List.of(), browser.names(".op"));
  }

  @Test
  void coloursMatchTheLegendAndAMixedGroupShowsItsShares() throws IOException {
    open(Samples.write(folder, Samples.ROUND_TRIP), TWO_GPUS);
    assertEquals(List.of("CPU:0 3 50%", "GPU:0 3 50%"), browser.texts("#legend .share-row"));
    List<String> colours = browser.attributes("#legend .swatch rect", "fill");
    assertEquals(List.of("#0072b2", "#e69f00"), colours);
    assertEquals(colours.subList(1, 2), browser.attributes("[aria-label='net/c'] .tone", "fill"));
    assertEquals(colours, browser.attributes(group("net") + " .share", "fill"));

    browser.click(group("net") + " .label");
    assertEquals(List.of("CPU:0 1 25%", "GPU:0 3 75%"), browser.texts("#details .share-row"));
    browser.click("#legend .share-row:last-child");
    assertEquals(List.of("net/a", "net/b", "net/c"), browser.names(".op:not(.faded)"));
  }

  @Test
  void devicesLookDifferentAfterTheColoursRunOut() throws IOException {
    String[] nodes =
        IntStream.range(0, 10).mapToObj(i -> input("x" + i, "/gpu:" + i)).toArray(String[]::new);
    open(Samples.write(folder, nodes));
    assertEquals(10, Set.copyOf(browser.attributes("#legend .swatch rect", "fill")).size());
  }

  @Test
  void aTensorWithTwoUsersCrossesOnce() throws IOException {
    open(Samples.write(folder, Samples.ROUND_TRIP, BALLAST), TWO_GPUS);
    assertEquals(List.of("1.0 KiB"), browser.texts(".bytes"));
    assertEquals(
        List.of("CPU:0 GPU:0 1 1.0 KiB", "GPU:0 CPU:0 1 1.0 KiB"),
        browser.texts("#traffic tbody tr"));

    browser.click(group("net") + " .toggle");
    assertEquals(List.of("from CPU:0"), browser.texts(".port text"));
    browser.click("#traffic tbody tr:last-child");
    assertEquals(List.of("net/c:0"), browser.texts("#details .link"));
    assertEquals(List.of("net/c", "net/loss"), browser.names(".op:not(.faded)"));
  }

  @Test
  void aFindingRevealsAndHighlightsItsChain() throws IOException {
    open(Samples.write(folder, Samples.CONFLICT, BALLAST), TWO_GPUS);
    assertEquals(List.of("error resource-conflict"), browser.texts(".finding.error .head"));
    assertEquals(List.of(), browser.names(".op"));

    browser.click(".finding.error");
    assertEquals(
        Set.of("model/layer/w", "slots/layer/m", "train/step"),
        Set.copyOf(browser.names(".op:not(.faded)")));
    assertTrue(browser.areInView(".op:not(.faded)"));
    assertEquals(List.of("ballast"), browser.names(".group.faded"));
    assertEquals(3, browser.texts(".overlay .step").size());
    assertEquals(2, browser.texts(".wire.cause").size());
    String steps = String.join("\n", browser.texts("#details .steps li"));
    assertTrue(steps.contains("'model/layer/w' asks for /gpu:0"), steps);

    assertEquals(List.of("error resource-conflict"), browser.texts("[aria-current] .head"));

    browser.press("body", Keys.ESCAPE);
    assertEquals(List.of(), browser.texts("[aria-current]"));
    assertEquals(List.of(), browser.texts(".faded"));
  }

  @Test
  void aReasonNamesTheOtherNode() throws IOException {
    Path model = Samples.write(folder, input("x"), floats("s", "Relu", "x"));
    open(model, TWO_GPUS);

    browser.click(".op[aria-label='x']");
    String steps = String.join("\n", browser.texts("#details .steps li"));
    assertTrue(steps.contains("where all its consumers are, such as 's'."), steps);
  }

  @Test
  void anOpInAFunctionTellsWhyItIsWhereItIs() throws IOException {
    Path model = Samples.write(folder, Samples.CALLS);
    open(model, TWO_GPUS);
    assertEquals(List.of("@f"), browser.names(".group.function"));

    browser.search("second/y");
    Run why = Run.settle("place", model, TWO_GPUS[0], TWO_GPUS[1], "--why", "second/y");
    assertEquals(why.out().lines().toList(), browser.texts("#details .steps li"));
    assertEquals(List.of("GPU:0", "/device:GPU:0", "f"), facts().subList(0, 3));
  }

  private static List<String> facts() {
    return browser.texts("#details > dl dd");
  }

  @Test
  void searchFindsAnOpAmongTensOfThousandsOfSiblings() throws IOException {
    open(Samples.write(folder, Samples.chain("flat/op", 20_000)));
    assertTrue(browser.names(".node").size() <= Outline.MOST_MEMBERS);

    browser.search("OP1234");
    assertEquals(List.of("flat/op1234"), browser.names(".selected"));
    assertTrue(browser.areInView(".selected"));
    assertTrue(browser.names(".node").size() <= 3 * Outline.MOST_MEMBERS);

    browser.search("no such op");
    assertEquals(List.of("No op matches."), browser.texts("#matches p"));
  }

  @Test
  void searchPrefersAnOpThatAWordNamesInFull() throws IOException {
    open(Samples.write(folder, input("conv_4/kernel"), input("conv_4/conv")));

    browser.search("conv_4 conv");
    assertEquals(List.of("conv_4/conv"), browser.names(".selected"));
  }

  @Test
  void theListOfFindingsNamesDevicesAsTheLegendDoes() throws IOException {
    open(Samples.write(folder, Samples.ROUND_TRIP), TWO_GPUS);

    String messages = String.join("\n", browser.texts(".finding .message"));
    assertTrue(messages.contains("from CPU:0 to GPU:0"), messages);
  }

  @Test
  void revealsAnOpThatIsNestedAsDeeplyAsTextAllows() throws IOException {
    int depth = MlirReader.DEEPEST;
    String end = " : () -> ()\n";
    String text =
        "\"a.holder\"() ({\n".repeat(depth) + "\"a.core\"()" + end + ("}, {})" + end).repeat(depth);
    open(Files.writeString(folder.resolve("deep.mlir"), text));

    browser.search("a.core");
    assertEquals(List.of("a.core"), browser.names(".selected"));
  }

  @Test
  void aHostileNameStaysText() throws IOException {
    String node = "node { name: '%1$s' op: 'NoOp' device: '%1$s' }".formatted(Samples.HOSTILE);
    Path model = Files.writeString(folder.resolve("<img src=x>.pbtxt"), node);
    for (String[] options : List.of(new String[0], TWO_GPUS)) {
      open(model, options);
      browser.search("onerror");
      assertEquals(List.of(Samples.HOSTILE), browser.texts("#details .subject"));
      if (options.length > 0) {
        browser.click(".finding");
        assertTrue(browser.texts("#details .subject").get(0).contains(Samples.HOSTILE));
      }
      assertEquals(List.of(), browser.texts("img"));
      assertEquals("<img src=x>.pbtxt · Settle", browser.title());
    }
  }

  @Test
  void thePolicyLetsNoOtherScriptRun() throws IOException {
    open(Samples.write(folder, input("x")));
    String add =
        """
        const script = document.createElement("script");
        script.textContent = "document.title = 1";
        document.body.append(script);
        return new Promise((done) =>
          addEventListener("securitypolicyviolation", (event) => done(event.effectiveDirective)));
        """;
    assertEquals("script-src-elem", browser.run(add));
    assertFalse(browser.title().equals("1"));
    // The browser reports the refusal as an error, in its own time.
    Stream<String> errors = Stream.generate(browser::console).limit(100).flatMap(List::stream);
    assertTrue(errors.anyMatch(error -> error.contains("script-src")));
  }

  @Test
  void anEmptyModuleGivesAnEmptyPicture() throws IOException {
    open(Files.writeString(folder.resolve("empty.mlir"), "module {}"));
    browser.click("#fit");
    assertEquals(List.of("0 ops"), browser.texts("#totals"));
  }
}
