package dev.settle.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.settle.io.OutputFiles.Content;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.List;

/**
 * Puts the template, the styles, the scripts and the data together in one HTML file. Only the data
 * depends on the model, and the page's policy lets nothing else run or load.
 */
final class Page {
  private static final String WEBJARS = "/META-INF/resources/webjars/";
  private static final String LICENCES = "/META-INF/licenses/";
  private static final String DATA = "{{data}}";

  /** A script in a WebJar, and the file in {@code META-INF/licenses} that has its terms. */
  private record Library(String script, String licence) {}

  private static final List<Library> LIBRARIES =
      List.of(
          new Library("d3/7.9.0/dist/d3.min.js", "d3.txt"),
          new Library("dagre/0.8.4/dist/dagre.min.js", "dagre.txt"));

  private static final List<String> STYLES =
      List.of(
          "theme.css",
          "page.css",
          "panels.css",
          "graph.css",
          "sharding.css",
          "answers.css",
          "placement.css",
          "narrow.css");

  /** The page's own scripts. While it loads, each uses only those before it. */
  private static final List<String> SCRIPTS =
      List.of(
          "format.js",
          "model.js",
          "collectives.js",
          "shardings.js",
          "answers.js",
          "tree.js",
          "calls.js",
          "palette.js",
          "answer-tones.js",
          "bundles.js",
          "layout.js",
          "shapes.js",
          "minimap.js",
          "camera.js",
          "canvas.js",
          "widgets.js",
          "steps.js",
          "details.js",
          "answer-details.js",
          "placement-details.js",
          "placement-sidebar.js",
          "sidebar.js",
          "sharding-details.js",
          "sharding-sidebar.js",
          "help.js",
          "panels.js",
          "tour.js",
          "names.js",
          "matches.js",
          "search.js",
          "actions.js",
          "address.js",
          "keyboard.js",
          "main.js");

  private Page() {}

  /** Writes the page. The data must be JSON in UTF-8 with no {@code <} in it. */
  static void write(Content<OutputStream> data, OutputStream out) throws IOException {
    String style = joined(STYLES);
    String script = script();
    String policy =
        "default-src 'none'; base-uri 'none'; form-action 'none'; style-src %s; script-src %s"
            .formatted(hashSource(style), hashSource(script));
    String template = resource("page.html");
    int gap = template.indexOf(DATA);
    String head =
        template
            .substring(0, gap)
            .replace("{{policy}}", policy)
            .replace("<!-- style -->", "<style>" + style + "</style>");
    String tail =
        template
            .substring(gap + DATA.length())
            .replace("<!-- script -->", "<script>" + script + "</script>");
    out.write(head.getBytes(UTF_8));
    data.writeTo(out);
    out.write(tail.getBytes(UTF_8));
  }

  private static String script() throws IOException {
    StringBuilder script = new StringBuilder();
    for (Library library : LIBRARIES) {
      // The licences ask to go with every copy, and each report is one.
      script.append("/* ").append(library.script()).append('\n');
      script.append(resource(LICENCES + library.licence())).append("*/\n");
      script.append(resource(WEBJARS + library.script())).append(";\n");
    }
    script.append("(() => {\n\"use strict\";\n");
    return script.append(joined(SCRIPTS)).append("})();\n").toString();
  }

  private static String joined(List<String> names) throws IOException {
    StringBuilder text = new StringBuilder();
    for (String name : names) {
      text.append(resource(name));
    }
    return text.toString();
  }

  /** A browser turns CRLF into LF before it takes a hash, and a checkout may have either. */
  private static String resource(String name) throws IOException {
    try (InputStream in = Page.class.getResourceAsStream(name)) {
      if (in == null) {
        throw new IllegalStateException(name + " is not on the class path");
      }
      return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
    }
  }

  private static String hashSource(String text) {
    try {
      byte[] hash = MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8));
      return "'sha256-" + Base64.getEncoder().encodeToString(hash) + "'";
    } catch (NoSuchAlgorithmException impossible) {
      throw new AssertionError("every JVM has SHA-256", impossible);
    }
  }
}
