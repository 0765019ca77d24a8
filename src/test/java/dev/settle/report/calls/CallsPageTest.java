package dev.settle.report.calls;

import static dev.settle.tensorflow.Models.call;
import static dev.settle.tensorflow.Models.floats;
import static dev.settle.tensorflow.Models.function;
import static dev.settle.tensorflow.Models.input;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.Corpus;
import dev.settle.report.Browser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Calls, totals and settings on the page of a placed model. */
class CallsPageTest {
  @RegisterExtension static final Browser browser = new Browser();

  private static final String[] TWO_GPUS = {"--devices", "cpu=1,gpu=2"};

  @TempDir Path folder;

  private Path open(String fixture) throws IOException {
    return browser.report(
        folder, Corpus.fixture("report/" + fixture), "--devices", "cpu=1,gpu=2", "--soft");
  }

  private Path write(String... pieces) throws IOException {
    return Files.writeString(folder.resolve("model.pbtxt"), String.join("\n", pieces));
  }

  private static String subject() {
    return browser.texts("#details .subject").get(0);
  }

  @Test
  void aUserGoesFromAnyCallIntoItsBodyAndBack() throws IOException {
    open("nested-calls.pbtxt");
    browser.search("two");
    browser.click(".callee .link");
    assertEquals(List.of("function @outer"), browser.texts("#details .kind"));
    assertEquals(List.of("one", "two shown"), browser.texts(".sharer"));
    assertEquals(List.of("2 calls · 4 ops"), browser.texts(".group.selected .note"));

    browser.click(".op[aria-label='two/right']");
    browser.click(".callee .link");
    browser.click(".op[aria-label='two/right/y']");
    assertEquals("two/right/y", subject());
    assertEquals(List.of("two/right", "two"), browser.texts(".caller"));
    assertEquals(List.of("fused", "two/left", "two/right"), browser.texts(".sharer .link"));

    browser.click(".caller .link");
    assertEquals("two/right", subject());
  }

  @Test
  void aSharedOpIsInTheClusterOfTheCallThatIsShown() throws IOException {
    open("nested-calls.pbtxt");
    browser.search("fused/y");
    assertEquals(List.of("abs"), browser.texts("#details dd:last-of-type"));

    browser.search("two/right/y");
    assertEquals(List.of("two/right/s"), browser.texts("#details dd:last-of-type"));
  }

  @Test
  void eachCallListsTheFindingsThatItShares() throws IOException {
    open("nested-calls.pbtxt");
    browser.search("two");
    assertTrue(browser.texts("#details").get(0).contains("'one/a' (1024 bytes"));

    browser.search("two/checked");
    assertTrue(browser.texts("#details").get(0).contains("names the first of the calls"));
  }

  @Test
  void thePageGrowsWithTheFileAndNotWithItsCallPaths() throws IOException {
    long small = Files.size(open("repeated-calls.pbtxt"));
    assertTrue(Files.size(open("shared-callees.pbtxt")) < small + 20_000);
    assertEquals(List.of("786,432 ops"), browser.texts("#totals"));
    assertEquals(
        List.of("GPU:0 GPU:1 262,144 4.0 GiB", "GPU:1 GPU:0 262,144 4.0 GiB"),
        browser.texts("#traffic tbody tr"));

    String name = "c/" + "d/c/".repeat(9) + "y";
    browser.search(name);
    assertEquals(name, subject());
    assertEquals(List.of(name), browser.names(".selected"));
  }

  @Test
  void aLongChainOfCallsIsDrawnToItsEnd() throws IOException {
    List<String> pieces = new ArrayList<>(List.of(input("x"), call("c", "f0", "DT_FLOAT", "x")));
    for (int i = 0; i < 100; i++) {
      String inner = call("c", "f" + (i + 1), "DT_FLOAT", "in");
      pieces.add(function("f" + i, "in DT_FLOAT", "c:output:0", inner));
    }
    pieces.add(function("f100", "in DT_FLOAT", "y:y:0", floats("y", "Neg", "in")));
    browser.report(folder, write(pieces.toArray(String[]::new)), TWO_GPUS);

    String name = "c/".repeat(101) + "y";
    browser.search(name);
    assertEquals(List.of(name), browser.names(".selected"));
  }

  @Test
  void aGroupNamesItsFunctionAlsoWhereTheCallIsAScopeToo() throws IOException {
    Path model =
        write(
            input("busy/x"),
            call("busy", "f", "DT_FLOAT", "busy/x", "/gpu:0"),
            call("plain", "f", "DT_FLOAT", "busy", "/gpu:1"),
            function("f", "in DT_FLOAT", "y:y:0", floats("y", "Neg", "in")));
    browser.report(folder, model, TWO_GPUS);
    assertEquals(List.of("@f", "plain"), browser.texts(".group.function .label"));
    assertEquals(List.of("1 op", "@f · 2 ops"), browser.texts(".group.function .note"));
  }

  @Test
  void anOpHasOneDeviceAndThePageSaysWhatItShows() throws IOException {
    String[] options = {"--devices", "cpu=1,gpu=3", "--soft", "--min", "2"};
    browser.report(folder, Corpus.example("towers.pb"), options);
    assertEquals(List.of("1 CPU, 3 GPUs"), browser.texts("#setup summary"));
    assertEquals(List.of("--soft", "--jit gpu", "--min 2"), browser.texts("#setup code"));

    browser.search("tower3/net/Conv2D");
    assertEquals(List.of("GPU:0", "/device:GPU:3"), browser.texts("#details dd").subList(0, 2));
    assertFalse(browser.texts("#details dt").contains("location"));
  }

  @Test
  void unplacedOpsLeaveTheTrafficIncompleteAndANameFitsOneDevice() throws IOException {
    Path model = write(input("x", "/job:ps/task:0"), floats("y", "Neg", "x", "/job:chief"));
    browser.report(folder, model, "--devices", "ps:2:cpu=1;worker:2:cpu=1");
    assertEquals(List.of("ps/task:0/CPU:0", "no device"), browser.texts("#legend .name"));
    assertEquals(
        List.of(
            "Incomplete: 1 of 2 ops has no device.", "No tensor crosses between the other ops."),
        browser.texts("#traffic p"));
  }
}
