package dev.settle.report;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.settle.Corpus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Reads the panel of every op in many pages. Loading a page and drawing its graph would take most
 * of the time, so one document runs the page's script on the data of each, up to the first drawing.
 */
final class PanelReader {
  /** A chain, with its first six steps and the number of all. */
  record Chain(String heading, List<String> first, int length) {}

  /** What the panel shows of one value in one analysis. */
  record Shown(
      String function,
      String value,
      String analysis,
      String fact,
      boolean dead,
      List<String> remarks,
      List<Chain> chains,
      boolean cut) {}

  private static final String DATA = "<script id=\"data\" type=\"application/json\">";
  private static final String OWN_SCRIPT = "(() => {\n\"use strict\";\n";
  private static final String FIRST_DRAWING = "startAddress();";

  private final Browser browser;
  private final String script;

  /** Takes the markup, the libraries and the script from any page. */
  PanelReader(Browser browser, Path folder, String page) throws IOException {
    this.browser = browser;
    int start = page.lastIndexOf(OWN_SCRIPT);
    this.script = page.substring(start + OWN_SCRIPT.length(), page.lastIndexOf(FIRST_DRAWING));
    String shell =
        page.substring(0, start).replaceFirst("<meta http-equiv[^>]*>", "")
            + "document.currentScript.remove()</script>";
    browser.open(Files.writeString(Files.createTempFile(folder, "", ".html"), shell));
  }

  static String dataOf(String page) {
    int start = page.indexOf(DATA) + DATA.length();
    return page.substring(start, page.indexOf("</", start));
  }

  /** Returns all that the panel shows of values, for the {@link #dataOf data} of each page. */
  List<List<Shown>> read(List<String> pages) throws IOException {
    if (pages.isEmpty()) {
      return List.of();
    }
    String reader = Corpus.text(Corpus.fixture("report/read-panels.js"));
    Object json = browser.run(reader, script, pages);
    while (json == null) {
      json = browser.run(reader, "", List.of());
    }
    return new ObjectMapper().readValue((String) json, new TypeReference<>() {});
  }
}
