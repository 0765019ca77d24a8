package dev.settle.report;

import static dev.settle.tensorflow.Models.floats;
import static dev.settle.tensorflow.Models.input;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.Corpus;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The page is legible in both themes and in narrow windows. */
class PageLooksTest {
  @RegisterExtension static final Browser browser = new Browser();

  @TempDir Path folder;

  /** Lists each text whose contrast with what is behind it is below WCAG's 4.5. */
  private static final String FAINT_TEXTS =
      """
      const canvas = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
      function luminance(colour) {
        canvas.fillStyle = colour;
        canvas.fillRect(0, 0, 1, 1);
        const [r, g, b] = [...canvas.getImageData(0, 0, 1, 1).data].map((level) => level / 255)
          .map((c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4));
        return 0.2126 * r + 0.7152 * g + 0.0722 * b;
      }
      function behind(element) {
        if (element instanceof SVGElement) {
          return getComputedStyle(element.parentNode.querySelector(".frame, rect")).fill;
        }
        const colour = getComputedStyle(element).backgroundColor;
        return colour === "rgba(0, 0, 0, 0)" ? behind(element.parentNode) : colour;
      }
      const hasText = (element) => [...element.childNodes].some((part) => part.data?.trim());
      return [...document.querySelectorAll("body :not(script, title, noscript)")]
        .filter(hasText)
        .filter((element) => {
          const { fill, color } = getComputedStyle(element);
          const pair = [element instanceof SVGElement ? fill : color, behind(element)].map(luminance);
          return (Math.max(...pair) + 0.05) / (Math.min(...pair) + 0.05) < 4.5;
        })
        .map((element) => element.textContent);
      """;

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void textIsLegibleAndColoursStayApart(boolean dark) throws IOException {
    browser.setDark(dark);
    for (PageKind kind : PageKind.values()) {
      kind.open(browser, folder);
      String paper = browser.map("nav", "getComputedStyle(each).backgroundColor").get(0);
      assertEquals(dark, !paper.equals("rgb(255, 255, 255)"));
      assertEquals(List.of(), browser.run(FAINT_TEXTS));

      browser.search(kind.op(79));
      assertEquals(List.of(), browser.run(FAINT_TEXTS));
      List<String> colours = browser.map("#legend .swatch rect", "getComputedStyle(each).fill");
      assertTrue(colours.size() > 1);
      assertEquals(colours.size(), Set.copyOf(colours).size());
    }
  }

  @ParameterizedTest
  @EnumSource
  void aNarrowWindowGivesTheGraphMostOfItsWidth(PageKind kind) throws IOException {
    kind.open(browser, folder);
    for (int[] size : new int[][] {{768, 1024}, {768, 600}, {844, 390}, {390, 844}}) {
      browser.resize(size[0], size[1]);
      assertTrue(browser.number("document.querySelector('main').offsetWidth") > 0.6 * size[0]);
      assertEquals(size[0], browser.number("document.documentElement.scrollWidth"));
    }

    browser.click("#traffic tbody tr");
    assertTrue(browser.areInView(".op:not(.faded)"));
    assertEquals(List.of("false", "true"), browser.map("nav, aside", "each.checkVisibility()"));
    browser.click("#switch [value='overview']");
    assertEquals(List.of("true", "false"), browser.map("nav, aside", "each.checkVisibility()"));
  }

  @Test
  void deviceNamesStayWhole() throws IOException {
    Path model =
        Samples.write(
            folder,
            input("w", "/job:ps-pool/replica:0/task:0/cpu:0", Samples.SHAPE),
            floats("a", "Neg", "w", "/job:worker/replica:0/task:11/gpu:0", Samples.SHAPE),
            floats("b", "Neg", "a", "/job:worker/replica:0/task:12/gpu:1"));
    browser.report(folder, model);
    browser.click("#traffic tbody tr");
    String names = ".device-name";
    for (int width : new int[] {1500, 1120, 768}) {
      browser.resize(width, 1024);
      browser.reload();
      browser.run("return new Promise((done) => requestAnimationFrame(() => setTimeout(done)))");
      assertEquals(Set.of("true"), Set.copyOf(browser.map(names, "each.offsetHeight < 24")));
      assertEquals(
          List.of("true", "true"),
          browser.map("nav, aside", "each.scrollWidth <= each.clientWidth"));
    }
  }

  @Test
  void thePictureStaysInViewWhenTheWindowNarrows() throws IOException {
    browser.resize(2400, 1400);
    browser.report(folder, Corpus.example("counter.mlir"));

    browser.resize(768, 1400);
    browser.run("return new Promise((done) => requestAnimationFrame(() => setTimeout(done)));");

    assertTrue(browser.areInView("[aria-label='%four']"));
  }
}
