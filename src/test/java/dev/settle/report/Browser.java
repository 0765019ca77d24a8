package dev.settle.report;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** Headless Chromium, for pages in local files. Elements are named by CSS selectors. */
final class Browser implements AutoCloseable {
  /** It warns that no DevTools binding is on the class path. These tests need none. */
  private static final Logger SELENIUM = Logger.getLogger("org.openqa.selenium");

  private final ChromeDriver driver;

  /** Starts the browser, or skips the test if it or its driver is not on the PATH. */
  Browser() {
    Optional<File> chromium = onPath("chromium", "chromium-browser", "google-chrome");
    Optional<File> chromedriver = onPath("chromedriver");
    assumeTrue(chromium.isPresent() && chromedriver.isPresent(), "Chromium is not installed");
    SELENIUM.setLevel(Level.SEVERE);
    ChromeOptions options = new ChromeOptions().setBinary(chromium.get());
    options.addArguments(
        "--headless",
        "--window-size=1500,1000",
        "--force-prefers-reduced-motion",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync");
    if (System.getProperty("user.name").equals("root")) {
      // Chromium refuses to start its sandbox as root.
      options.addArguments("--no-sandbox");
    }
    options.setCapability("goog:loggingPrefs", Map.of(LogType.BROWSER, "ALL"));
    // With both paths given, Selenium downloads nothing.
    driver =
        new ChromeDriver(
            new ChromeDriverService.Builder().usingDriverExecutable(chromedriver.get()).build(),
            options);
  }

  private static Optional<File> onPath(String... names) {
    return Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator))
        .flatMap(folder -> Stream.of(names).map(name -> Path.of(folder, name)))
        .filter(Files::isExecutable)
        .map(Path::toFile)
        .findFirst();
  }

  void open(Path page) {
    driver.get(page.toUri().toString());
  }

  String title() {
    return driver.getTitle();
  }

  /** Returns what the page has written to the console since the last call: errors, mostly. */
  List<String> console() {
    return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
        .map(LogEntry::getMessage)
        .toList();
  }

  /** Returns the text of each match, with a space between the texts of its parts. */
  List<String> texts(String selector) {
    String parts = "[...each.childNodes].map(part => part.textContent).join(' ').trim()";
    return map(selector, parts);
  }

  List<String> attributes(String selector, String name) {
    return map(selector, "each.getAttribute('" + name + "')");
  }

  /** Returns the names of the ops and the labels of the groups that match. */
  List<String> names(String selector) {
    return attributes(selector, "aria-label");
  }

  /** Returns whether every match lies within the picture's frame. */
  boolean areInView(String selector) {
    String test =
        """
        ((inner, outer) => inner.left >= outer.left && inner.right <= outer.right
            && inner.top >= outer.top && inner.bottom <= outer.bottom)
        (each.getBoundingClientRect(), document.getElementById('graph').getBoundingClientRect())
        """;
    List<String> answers = map(selector, test);
    return !answers.isEmpty() && !answers.contains("false");
  }

  private List<String> map(String selector, String expression) {
    String script = "return [...document.querySelectorAll(arguments[0])].map(each => (%s))";
    List<?> values = (List<?>) run(script.formatted(expression), selector);
    return values.stream().map(String::valueOf).toList();
  }

  Object run(String script, Object... arguments) {
    return driver.executeScript(script, arguments);
  }

  void click(String selector) {
    find(selector).click();
  }

  void doubleClick(String selector) {
    new Actions(driver).doubleClick(find(selector)).perform();
  }

  /** Types into the search field and takes the first match. */
  void search(String query) {
    find("#search").clear();
    find("#search").sendKeys(query, Keys.ENTER);
  }

  void press(String selector, Keys key) {
    find(selector).sendKeys(key);
  }

  private WebElement find(String selector) {
    return driver.findElement(By.cssSelector(selector));
  }

  @Override
  public void close() {
    driver.quit();
  }
}
