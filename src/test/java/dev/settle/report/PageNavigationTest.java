package dev.settle.report;

import static dev.settle.tensorflow.Models.floats;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.openqa.selenium.Keys;

/** What is chosen comes into view at a readable size, by mouse and by keyboard. */
class PageNavigationTest {
  @RegisterExtension static final Browser browser = new Browser();

  @TempDir Path folder;

  private static void assertReadable(String selector) {
    assertTrue(browser.scale() > 0.79, "the scale is " + browser.scale());
    assertTrue(browser.areInView(selector), selector + " is out of view");
  }

  private static String op(String name) {
    return ".op[aria-label='" + name + "']";
  }

  @ParameterizedTest
  @EnumSource
  void aStepKeepsItsChainAndTheTourReachesBothEnds(PageKind kind) throws IOException {
    kind.open(browser, folder);
    browser.search(kind.op(79));
    List<String> steps = browser.texts("#details .steps li");

    browser.click("#details .steps li:nth-child(2) .link");
    assertEquals(steps, browser.texts("#details .steps li"));
    assertEquals(steps.subList(1, 2), browser.texts(".steps [aria-current]"));
    assertFalse(browser.texts(".overlay .step").isEmpty());
    assertReadable(".selected");

    browser.click("#previous");
    assertReadable(".selected");
    assertEquals(steps.subList(0, 1), browser.texts(".steps [aria-current]"));
    browser.type("p");
    assertReadable(".selected");
    assertEquals(1, browser.texts(".steps li:last-child[aria-current]").size());

    List<String> last = browser.names(".selected");
    browser.click("#stop");
    assertEquals(last, browser.texts("#details .subject"));
  }

  @Test
  void aFindingWhoseOpsAreFarApartStaysReadable() throws IOException {
    String conflict = PageKind.PLACED.text() + floats("far", "Neg", "v79", "@v79", "/gpu:0");
    browser.report(folder, Samples.write(folder, conflict), "--devices", "cpu=1,gpu=1");
    browser.click(".finding.error");
    assertReadable(op("far"));
    for (String name : List.of("far", "v0", "v79")) {
      browser.type("n");
      assertReadable(op(name) + ".selected");
    }
    assertEquals(1, browser.texts(".finding[aria-current]").size());
  }

  @ParameterizedTest
  @EnumSource
  void aRowOfTrafficBringsItsOpsIntoView(PageKind kind) throws IOException {
    kind.open(browser, folder);
    browser.search(kind.op(0));
    browser.click("#traffic tbody tr");
    assertReadable(op(kind.op(79)));
    assertReadable(".op:not(.faded)");

    browser.click("#next");
    assertEquals(List.of("1 of 2"), browser.texts("#progress"));
  }

  @Test
  void openingAGroupKeepsWhatIsLit() throws IOException {
    Path model = Samples.write(folder, Samples.ROUND_TRIP, Samples.chain("ballast/n", 45));
    browser.report(folder, model, "--devices", "cpu=1,gpu=1");
    browser.click("#legend .share-row");
    browser.click(".group[aria-label='net'] .toggle");
    assertEquals(List.of("net/loss"), browser.names(".op:not(.faded)"));
  }

  @ParameterizedTest
  @EnumSource
  void theViewFollowsTheKeyboard(PageKind kind) throws IOException {
    browser.resize(1500, 400);
    kind.open(browser, folder);
    browser.search(kind.op(1));
    for (int i = 0; i < 6; i++) {
      browser.type(Keys.ARROW_DOWN);
    }
    assertEquals(List.of(kind.op(7)), browser.names(":focus"));
    assertReadable(":focus");
    browser.type(Keys.PAGE_UP, Keys.ENTER);
    assertEquals(List.of(kind.op(6)), browser.texts("#details .subject"));

    String top = "document.activeElement.getBoundingClientRect().top";
    double before = browser.number(top);
    browser.typeWithShift(Keys.ARROW_DOWN);
    assertEquals(before - 80, browser.number(top), 1);
    browser.type("+");
    assertEquals(1.5, browser.scale(), 0.01);
    browser.type("0");
    assertTrue(browser.areInView(".node"));
    browser.type(Keys.ARROW_UP);
    assertReadable(":focus");
  }

  @ParameterizedTest
  @EnumSource
  void theDetailsAreOneKeyAway(PageKind kind) throws IOException {
    kind.open(browser, folder);
    assertTrue(browser.texts("#details .keys kbd").containsAll(List.of("g", "d", "n", "?")));
    browser.type(Keys.TAB, Keys.ENTER);
    assertEquals(1, browser.names(".node:focus").size());

    browser.search(kind.op(5));
    assertEquals(List.of(kind.op(5)), browser.names(".node[tabindex='0']"));
    browser.type(Keys.TAB);
    assertEquals(List.of("details"), browser.attributes(":focus", "id"));
    browser.type("g");
    assertEquals(List.of(kind.op(5)), browser.names(":focus"));
    browser.type("d");
    assertEquals(List.of("details"), browser.attributes(":focus", "id"));

    browser.press("#details section:last-of-type .link", Keys.ENTER);
    assertEquals(List.of(kind.op(6)), browser.names(".selected"));
    assertEquals(List.of("details"), browser.attributes(":focus", "id"));
  }
}
