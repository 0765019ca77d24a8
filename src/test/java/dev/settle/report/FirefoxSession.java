package dev.settle.report;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.openqa.selenium.bidi.browsingcontext.BrowsingContext;
import org.openqa.selenium.firefox.FirefoxDriver;
import org.openqa.selenium.firefox.FirefoxOptions;
import org.openqa.selenium.firefox.GeckoDriverService;

/** Headless Firefox, with its background networking off. */
final class FirefoxSession extends BrowserSession {
  private static final List<String> SWITCHED_OFF =
      List.of(
          "app.normandy.enabled",
          "app.update.auto",
          "browser.region.update.enabled",
          "browser.safebrowsing.downloads.enabled",
          "browser.safebrowsing.malware.enabled",
          "browser.safebrowsing.phishing.enabled",
          "datareporting.healthreport.uploadEnabled",
          "dom.push.connection.enabled",
          "extensions.update.enabled",
          "media.gmp-manager.updateEnabled",
          "network.captive-portal-service.enabled",
          "network.connectivity-service.enabled",
          "toolkit.telemetry.enabled");

  private final BlockingQueue<String> errors = new LinkedBlockingQueue<>();
  private FirefoxDriver driver = launch(false);

  private FirefoxDriver launch(boolean dark) {
    FirefoxOptions options =
        new FirefoxOptions().setBinary(onPath("firefox", "firefox-esr").toPath()).enableBiDi();
    options.addArguments("-headless");
    SWITCHED_OFF.forEach(name -> options.addPreference(name, false));
    options.addPreference("network.dns.disabled", true);
    options.addPreference("ui.prefersReducedMotion", 1);
    options.addPreference("layout.css.prefers-color-scheme.content-override", dark ? 0 : 1);
    GeckoDriverService service =
        new GeckoDriverService.Builder().usingDriverExecutable(onPath("geckodriver")).build();
    FirefoxDriver launched = new FirefoxDriver(service, options);
    launched.script().addJavaScriptErrorHandler(error -> errors.add(error.getText()));
    return launched;
  }

  @Override
  FirefoxDriver driver() {
    return driver;
  }

  @Override
  List<String> errors() {
    // Errors arrive as events. The answer to a command comes after those that are on their way.
    page().getTree();
    List<String> taken = new ArrayList<>();
    errors.drainTo(taken);
    return taken;
  }

  @Override
  void resize(int width, int height) {
    page().setViewport(width, height);
  }

  private BrowsingContext page() {
    return new BrowsingContext(driver, driver.getWindowHandle());
  }

  /** Firefox takes its theme only at the start. */
  @Override
  void setDark(boolean dark) {
    driver.quit();
    driver = launch(dark);
    resize(WIDTH, HEIGHT);
  }
}
