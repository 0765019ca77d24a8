package dev.settle.report;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.settle.cli.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.remote.RemoteWebDriver;

/**
 * A headless browser, for pages in local files. Elements are named by CSS selectors.
 *
 * <p>A test class declares {@code @RegisterExtension static final Browser browser = new Browser()}.
 * All classes share one process. A test is skipped if the browser is not installed, and fails if
 * its page has an error.
 */
public final class Browser implements BeforeEachCallback, AfterEachCallback {
  private BrowserSession session;
  private boolean isDark;

  @Override
  public void beforeEach(ExtensionContext context) {
    session =
        context
            .getRoot()
            .getStore(ExtensionContext.Namespace.GLOBAL)
            .getOrComputeIfAbsent(
                BrowserSession.class, key -> BrowserSession.start(), BrowserSession.class);
  }

  @Override
  public void afterEach(ExtensionContext context) {
    if (session != null) {
      List<String> errors = console();
      resize(BrowserSession.WIDTH, BrowserSession.HEIGHT);
      setDark(false);
      assertEquals(List.of(), errors, "errors in the page");
    }
  }

  /** Runs {@code settle report}, opens the page, and returns its path, which is in the folder. */
  public Path report(Path folder, Path input, String... options) throws IOException {
    Path page = Files.createTempFile(folder, "", ".html");
    List<Object> arguments = new ArrayList<>(List.of("report", input, "-o", page));
    arguments.addAll(List.of(options));
    Run run = Run.settle(arguments.toArray());
    assertEquals(0, run.status(), run.err());
    open(page);
    return page;
  }

  public void open(Path page) {
    open(page, "");
  }

  /** Loads a page afresh, with a fragment such as {@code #op=x}. */
  public void open(Path page, String fragment) {
    if (!fragment.isEmpty()) {
      driver().get("about:blank");
    }
    driver().get(page.toUri() + fragment);
  }

  /** Sets the size of the page until the test ends. */
  public void resize(int width, int height) {
    session.resize(width, height);
  }

  /** Sets the theme of the pages that are opened until the test ends. */
  public void setDark(boolean dark) {
    if (dark != isDark) {
      session.setDark(dark);
      isDark = dark;
    }
  }

  public void reload() {
    driver().navigate().refresh();
  }

  /** Goes back or forward within the page. */
  public void travel(int steps) {
    navigateWithin("history.go(arguments[0])", steps);
  }

  public void editFragment(String fragment) {
    navigateWithin("location.hash = arguments[0]", fragment);
  }

  /** Runs a script that changes the address, and waits until the page has heard of that. */
  private void navigateWithin(String script, Object argument) {
    String listen = "addEventListener('popstate', () => arguments[1](), { once: true });";
    driver().executeAsyncScript(listen + script, argument);
  }

  /** Returns the scale of the picture, at which 1 is full size. */
  public double scale() {
    return number("document.getElementById('scene').getCTM().a");
  }

  public double number(String expression) {
    return ((Number) run("return " + expression)).doubleValue();
  }

  public String title() {
    return driver().getTitle();
  }

  /** Returns the errors in the page since the last call. */
  public List<String> console() {
    return session.errors();
  }

  /** Returns the text of each match, with a space between the texts of its parts. */
  public List<String> texts(String selector) {
    String parts = "[...each.childNodes].map(part => part.textContent).join(' ').trim()";
    return map(selector, parts);
  }

  public List<String> attributes(String selector, String name) {
    return map(selector, "each.getAttribute('" + name + "')");
  }

  /** Returns the names of the ops and the labels of the groups that match. */
  public List<String> names(String selector) {
    return attributes(selector, "aria-label");
  }

  /** Returns whether every match lies within the picture's frame. */
  public boolean areInView(String selector) {
    String test =
        """
        ((inner, outer) => inner.left >= outer.left && inner.right <= outer.right
            && inner.top >= outer.top && inner.bottom <= outer.bottom)
        (each.getBoundingClientRect(), document.getElementById('graph').getBoundingClientRect())
        """;
    List<String> answers = map(selector, test);
    return !answers.isEmpty() && !answers.contains("false");
  }

  /** Returns the value of a JavaScript expression for each match, which it calls {@code each}. */
  public List<String> map(String selector, String expression) {
    String script = "return [...document.querySelectorAll(arguments[0])].map(each => (%s))";
    List<?> values = (List<?>) run(script.formatted(expression), selector);
    return values.stream().map(String::valueOf).toList();
  }

  public Object run(String script, Object... arguments) {
    return driver().executeScript(script, arguments);
  }

  public void click(String selector) {
    WebElement target = find(selector);
    // Firefox's driver takes a row or a group of shapes to be hidden behind its own parts.
    switch (target.getTagName()) {
      case "tr" -> target.findElement(By.tagName("td")).click();
      case "g" -> new Actions(driver()).click(target).perform();
      default -> target.click();
    }
  }

  public void doubleClick(String selector) {
    new Actions(driver()).doubleClick(find(selector)).perform();
  }

  /** Types into the search field and takes the first match. */
  public void search(String query) {
    find("#search").clear();
    find("#search").sendKeys(query, Keys.ENTER);
  }

  public void press(String selector, Keys key) {
    find(selector).sendKeys(key);
  }

  /** Presses keys, one after another, on whatever has the focus. */
  public void type(CharSequence... keys) {
    new Actions(driver()).sendKeys(keys).perform();
  }

  public void typeWithShift(Keys key) {
    new Actions(driver()).keyDown(Keys.SHIFT).sendKeys(key).keyUp(Keys.SHIFT).perform();
  }

  private WebElement find(String selector) {
    return driver().findElement(By.cssSelector(selector));
  }

  private RemoteWebDriver driver() {
    return session.driver();
  }
}
