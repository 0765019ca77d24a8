package dev.settle.report;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.Corpus;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.openqa.selenium.Keys;

/** The fragment of the page's address holds the choice. */
class PageAddressTest {
  @RegisterExtension static final Browser browser = new Browser();

  @TempDir Path folder;

  /** Returns all that a choice changes. */
  private static List<List<String>> shown() {
    return List.of(
        browser.texts("#legend [aria-pressed='true']"),
        browser.texts("#details .subject"),
        browser.names(".selected"),
        browser.names(".open"),
        browser.names(".faded.node"),
        browser.texts(".overlay .step"),
        browser.texts("#progress"));
  }

  @ParameterizedTest
  @EnumSource
  void reloadingAndGoingBackRestoreEachChoice(PageKind kind) throws IOException {
    kind.open(browser, folder);
    List<Runnable> choices =
        List.of(
            () -> browser.search(kind.op(79)),
            () -> browser.click("#details .steps li:nth-child(2) .link"),
            () -> browser.click("#traffic tbody tr"),
            () -> browser.click("#legend .tabs button:nth-child(2)"),
            () -> browser.click("#legend .share-row"));
    List<List<List<String>>> states = new ArrayList<>(List.of(shown()));
    for (Runnable choice : choices) {
      choice.run();
      states.add(shown());
    }
    assertEquals(states.size(), Set.copyOf(states).size());

    browser.reload();
    for (int i = choices.size(); i > 0; i--) {
      assertEquals(states.get(i), shown());
      browser.travel(-1);
    }
    assertEquals(states.get(0), shown());
  }

  @Test
  void findingsGroupsEdgesAndSearchesSurviveAReload() throws IOException {
    Path model = Samples.write(folder, Samples.ROUND_TRIP, Samples.chain("ballast/n", 45));
    browser.report(folder, model, "--devices", "cpu=1,gpu=1");
    List<Runnable> choices =
        List.of(
            () -> browser.click(".bytes"),
            () -> browser.click(".group[aria-label='net'] .toggle"),
            () -> browser.click(".finding"),
            () -> browser.type("/", "net neg", Keys.ARROW_UP, Keys.ENTER));
    for (Runnable choice : choices) {
      List<List<String>> before = shown();
      choice.run();
      List<List<String>> after = shown();
      assertNotEquals(before, after);
      browser.reload();
      assertEquals(after, shown());
    }
  }

  @ParameterizedTest
  @EnumSource
  void aLinkNamesAnOp(PageKind kind) throws IOException {
    Path page = kind.open(browser, folder);
    browser.open(page, "#tab=" + kind.secondTab + "&op=v70");
    assertEquals(List.of(kind.op(70)), browser.names(".selected"));
    assertEquals(List.of(kind.secondTab), browser.texts("#legend [aria-pressed='true']"));
    assertTrue(browser.areInView(".selected"));

    browser.open(page, browser.attributes(".permalink", "href").get(0));
    assertEquals(List.of(kind.op(70)), browser.names(".selected"));

    browser.editFragment("op=v3");
    assertEquals(List.of(kind.op(3)), browser.names(".selected"));
  }

  @Test
  void theAddressHoldsTheCallThatASharedFunctionIsShownFor() throws IOException {
    browser.report(folder, Samples.write(folder, Samples.CALLS), "--devices", "cpu=1,gpu=1");
    browser.search("second/y");
    browser.click(".group.function .label");
    browser.reload();
    assertEquals(List.of("second"), browser.texts("#details .subject"));
    browser.travel(-1);
    assertEquals(List.of("second/y"), browser.texts("#details .subject"));
  }

  @Test
  void aLinkTellsOpsOfOneNameApart() throws IOException {
    Path page = browser.report(folder, Corpus.fixture("report/loop.mlir"));
    browser.type("/", "scf.yield", Keys.ARROW_DOWN, Keys.ARROW_DOWN, Keys.ENTER);
    List<String> facts = browser.texts("#details dd");
    String link = browser.attributes(".permalink", "href").get(0);
    assertEquals("#op=@main:scf.yield&nth=2", link);
    browser.open(page, link);
    assertEquals(facts, browser.texts("#details dd"));
  }

  @ParameterizedTest
  @EnumSource
  void aBadFragmentIsIgnored(PageKind kind) throws IOException {
    kind.open(browser, folder);
    List<List<String>> untouched = shown();
    List<String> fragments =
        List.of(
            "%%%&=&tab=constructor&op=<img src=x>&chain=length&step=-1",
            "op=&nth=0",
            "op=v1&nth=99",
            "finding=length",
            "group=0&edge=1e9",
            "group=99999&chain=1&step=1",
            "colour=__proto__",
            "from=x&collectives=y&search=+");
    for (String fragment : fragments) {
      browser.editFragment(fragment);
      assertEquals(untouched, shown(), fragment);
    }
  }
}
