package dev.settle.report;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.openqa.selenium.remote.RemoteWebDriver;
import org.opentest4j.TestAbortedException;

/** A running browser: what Chromium and Firefox do in different ways. */
abstract class BrowserSession implements AutoCloseable {
  static final int WIDTH = 1500;
  static final int HEIGHT = 900;

  /** It warns that no DevTools binding is on the class path. These tests need none. */
  private static final Logger SELENIUM = Logger.getLogger("org.openqa.selenium");

  /** Starts the browser that the property {@code settle.browser} names, or else Chromium. */
  static BrowserSession start() {
    SELENIUM.setLevel(Level.SEVERE);
    String name = System.getProperty("settle.browser", "chromium");
    BrowserSession session =
        switch (name) {
          case "chromium" -> new ChromiumSession();
          case "firefox" -> new FirefoxSession();
          default -> throw new IllegalArgumentException("use chromium or firefox, not " + name);
        };
    session.resize(WIDTH, HEIGHT);
    return session;
  }

  /** Finds a program, or skips the test. Given its paths, Selenium downloads nothing. */
  static File onPath(String... names) {
    return Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator))
        .flatMap(folder -> Stream.of(names).map(name -> Path.of(folder, name)))
        .filter(Files::isExecutable)
        .map(Path::toFile)
        .findFirst()
        .orElseThrow(() -> new TestAbortedException(names[0] + " is not on the PATH"));
  }

  abstract RemoteWebDriver driver();

  /** Returns the errors in the page since the last call. */
  abstract List<String> errors();

  /** Sets the size of the page, in CSS pixels. */
  abstract void resize(int width, int height);

  /** Sets the theme that the browser asks pages for. This may close the page. */
  abstract void setDark(boolean dark);

  @Override
  public void close() {
    driver().quit();
  }
}
