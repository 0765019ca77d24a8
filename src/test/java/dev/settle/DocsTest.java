package dev.settle;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.settle.cli.Run;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Keeps the manual true: runs its commands, finds its Java in the sources, follows its links. */
class DocsTest {
  private static final Path ROOT = Path.of("..");
  private static final String PROMPT = "$ ./settle ";
  private static final Pattern WORD = Pattern.compile("'([^']*)'|\"([^\"]*)\"|(\\S+)");
  private static final Pattern LINK =
      Pattern.compile("\\]\\((?!https?:)([^)#\\s]*)(?:#([^)\\s]+))?\\)");
  private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.*)");

  @TempDir Path scratch;

  @TestFactory
  Stream<DynamicTest> commandsPrintWhatThePagesShow() throws IOException {
    return pages().map(page -> dynamicTest(page.toString(), () -> runCommands(page)));
  }

  @TestFactory
  Stream<DynamicTest> javaIsTakenFromCompiledCode() throws IOException {
    List<String> sources;
    try (Stream<Path> files = Files.walk(ROOT)) {
      sources = files.filter(f -> f.toString().endsWith(".java")).map(f -> bare(read(f))).toList();
    }
    return pages()
        .flatMap(
            page ->
                blocks(page, "java").stream()
                    .map(
                        code ->
                            dynamicTest(
                                page.toString(),
                                () ->
                                    assertTrue(
                                        sources.stream()
                                            .anyMatch(source -> source.contains(bare(code))),
                                        "no source file holds this block of "
                                            + page
                                            + ":\n"
                                            + code))));
  }

  @TestFactory
  Stream<DynamicTest> linksLeadSomewhere() throws IOException {
    return Stream.concat(pages(), Stream.of(ROOT.resolve("CHANGELOG.md")))
        .map(page -> dynamicTest(page.toString(), () -> assertEquals(List.of(), deadLinks(page))));
  }

  @TestFactory
  Stream<DynamicTest> theIndexListsEveryPage() throws IOException {
    String index = read(ROOT.resolve("docs/README.md"));
    return pages()
        .map(page -> page.getFileName().toString())
        .filter(name -> !name.equals("README.md"))
        .map(name -> dynamicTest(name, () -> assertTrue(index.contains("](" + name + ")"), name)));
  }

  private static List<String> deadLinks(Path page) {
    return LINK.matcher(read(page))
        .results()
        .filter(link -> !leadsSomewhere(page, link.group(1), link.group(2)))
        .map(MatchResult::group)
        .toList();
  }

  private static boolean leadsSomewhere(Path page, String file, String anchor) {
    Path target = file.isEmpty() ? page : page.resolveSibling(file);
    return Files.exists(target) && (anchor == null || anchors(target).contains(anchor));
  }

  /** Returns the anchors that GitHub gives to a page's headings. */
  private static List<String> anchors(Path page) {
    return HEADING
        .matcher(read(page))
        .results()
        .map(heading -> heading.group(1).toLowerCase(Locale.ROOT))
        .map(heading -> heading.replaceAll("[^\\w -]", "").replace(' ', '-'))
        .toList();
  }

  private void runCommands(Path page) throws IOException {
    Path temporary = Files.createTempDirectory(scratch, "page");
    for (String block : blocks(page, "console")) {
      String output = "";
      int position = 0;
      for (String line : block.replace("\\\n", " ").lines().toList()) {
        if (line.startsWith(PROMPT)) {
          output = run(line.substring(PROMPT.length()), temporary);
          position = 0;
          continue;
        }
        for (String piece : line.split("\\.\\.\\.", -1)) {
          int found = output.indexOf(piece.strip(), position);
          assertTrue(found >= 0, page + " shows\n" + line + "\nbut the output is\n" + output);
          position = found + piece.strip().length();
        }
      }
    }
  }

  /** The pages' paths start at the project's root, and their outputs go to /tmp. */
  private static String run(String command, Path temporary) {
    List<String> arguments = new ArrayList<>();
    for (MatchResult word : WORD.matcher(command).results().toList()) {
      String text =
          word.group(3) != null
              ? word.group()
              : word.group().substring(1, word.group().length() - 1);
      arguments.add(
          text.replaceFirst("(^|=)examples/", "$1../examples/")
              .replaceFirst("^/tmp/", temporary + "/"));
    }
    Run run = Run.settle(arguments.toArray());
    String output =
        (run.err() + run.out() + run.err())
            .replace("../examples/", "examples/")
            .replace(temporary + "/", "/tmp/");
    assertTrue(
        !output.contains("internal error") && !output.contains("--help' for the options"),
        command + " gives\n" + output);
    return output;
  }

  private static Stream<Path> pages() throws IOException {
    try (Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
      List<Path> pages = docs.filter(page -> page.toString().endsWith(".md")).sorted().toList();
      return Stream.concat(Stream.of(ROOT.resolve("README.md")), pages.stream());
    }
  }

  private static List<String> blocks(Path page, String language) {
    Pattern block = Pattern.compile("(?ms)^```" + language + "\\n(.*?)^```");
    return block.matcher(read(page)).results().map(match -> match.group(1)).toList();
  }

  /** Returns code without its spacing, which depends on how deep it stands in its file. */
  private static String bare(String code) {
    return code.replaceAll("\\s+", "");
  }

  private static String read(Path file) {
    try {
      return Files.readString(file);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
