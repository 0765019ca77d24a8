package dev.settle.planning.external;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds the code that a shell command names, without running it. Other files that it names are left
 * out, since they may be its own logs or checkpoints, which every run changes.
 */
public final class Scripts {
  private static final String QUOTED = "'([^']*)'|\"((?:[^\"\\\\]|\\\\.)*+)\"|\\\\(.)";
  private static final Pattern TOKEN =
      Pattern.compile("(?s)\\d?>[>&]?|[;&|()<\\n]|(?:" + QUOTED + "|[^\\s;&|()<>'\"\\\\])++");
  private static final Pattern QUOTE = Pattern.compile("(?s)" + QUOTED);
  private static final Pattern VARIABLE = Pattern.compile("^~(?=/)|\\$\\{(\\w+)}|\\$(\\w+)");
  private static final Pattern RELATIVE_PATH = Pattern.compile("(?<![\\w$])[\\w.][\\w./-]*");
  private static final Pattern CODE =
      Pattern.compile("(?i).*\\.(py|pyz|ipynb|sh|bash|pl|rb|jl|r|m?js|ts|lua|java|jar|go|awk|jq)");

  /** Programs whose first operand is the method itself, whatever its name. */
  private static final Pattern INTERPRETER =
      Pattern.compile("(.*/)?((python|pypy)[\\d.]*|(ba|da|z)?sh|perl|ruby|node|julia|Rscript|cat)");

  private static final Pattern IMPORT =
      Pattern.compile(
          "(?m)^[ \\t]*(?:from[ \\t]+([\\w.]+)[ \\t]+)?import[ \\t]+(\\([^)]*|[\\w., \\t]+|\\*)");

  private final Set<Path> found = new LinkedHashSet<>();
  private Path directory;

  private Scripts(Path directory) {
    this.directory = directory;
  }

  /**
   * Returns the programs and scripts that a command names when it runs in {@code directory}, and
   * the local code that a Python or shell script among them uses.
   */
  public static List<Path> namedBy(String command, Path directory) {
    Scripts scripts = new Scripts(directory.toAbsolutePath());
    scripts.scan(command);
    return List.copyOf(scripts.found);
  }

  /** Returns the file that a shell would run for a bare name. */
  static Optional<Path> onPath(String program) {
    return Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator))
        .map(folder -> new File(folder, program))
        .filter(file -> file.isAbsolute() && file.isFile() && file.canExecute())
        .map(File::toPath)
        .findFirst();
  }

  private void scan(String command) {
    String previous = ";";
    boolean afterInterpreter = false;
    boolean isProgram = true;
    for (MatchResult token : TOKEN.matcher(command).results().toList()) {
      String word = expanded(token.group());
      if (previous.equals("cd")) {
        directory = directory.resolve(word);
      } else if (previous.equals("-m") && afterInterpreter) {
        addPython(modules(directory, word + ".__main__"), directory);
      } else if (previous.matches("-l?c") && !word.equals(command)) {
        scan(word);
        addPython(imports(word.replace(';', '\n'), directory, directory), directory);
      } else if (!previous.matches("\\d?>[>&]?")) {
        addWord(word, afterInterpreter, isProgram);
      }
      afterInterpreter =
          INTERPRETER.matcher(word).matches() || (afterInterpreter && word.matches("-.*|<"));
      isProgram = word.matches("[;&|(\\n]") || (isProgram && word.matches("exec|env|\\w+=.*"));
      previous = word;
    }
  }

  private void addWord(String word, boolean afterInterpreter, boolean isProgram) {
    Path file = directory.resolve(word.replaceFirst("^[-\\w]+=", ""));
    if (INTERPRETER.matcher(word).matches()) {
      return;
    }
    if (Files.isRegularFile(file)) {
      boolean isRun = afterInterpreter || isProgram || Files.isExecutable(file);
      if (word.endsWith(".py")) {
        addPython(List.of(file), file.resolveSibling(""));
      } else if (word.endsWith(".sh")) {
        addShellScript(file);
      } else if (isRun || CODE.matcher(word).matches()) {
        found.add(file);
      }
    } else if (isProgram) {
      // The system's own tools differ between the machines of a batch system, and are no method.
      onPath(word)
          .filter(path -> !path.startsWith("/usr/bin") && !path.startsWith("/bin"))
          .ifPresent(found::add);
    }
  }

  /** A wrapper often finds its method beside itself, as in {@code $(dirname "$0")/method.py}. */
  private void addShellScript(Path script) {
    if (found.add(script.normalize())) {
      for (MatchResult path : RELATIVE_PATH.matcher(source(script)).results().toList()) {
        if (CODE.matcher(path.group()).matches()) {
          addWord(path.group(), false, false);
          addWord(script.resolveSibling(path.group()).toString(), false, false);
        }
      }
    }
  }

  /** Removes a word's quotes, and fills in its variables. */
  private static String expanded(String word) {
    String bare =
        QUOTE
            .matcher(word)
            .replaceAll(
                quote ->
                    Matcher.quoteReplacement(firstGroup(quote).orElse("").replace("\\\"", "\"")));
    return VARIABLE
        .matcher(bare)
        .replaceAll(
            variable ->
                Matcher.quoteReplacement(
                    System.getenv()
                        .getOrDefault(firstGroup(variable).orElse("HOME"), variable.group())));
  }

  private static Optional<String> firstGroup(MatchResult match) {
    return IntStream.rangeClosed(1, match.groupCount())
        .mapToObj(match::group)
        .filter(Objects::nonNull)
        .findFirst();
  }

  /** Adds Python files, and all that they import from below {@code root}. */
  private void addPython(List<Path> files, Path root) {
    Deque<Path> pending = new ArrayDeque<>(files);
    while (!pending.isEmpty()) {
      Path file = pending.remove();
      if (found.add(file.normalize())) {
        pending.addAll(imports(source(file), file.resolveSibling(""), root));
      }
    }
  }

  private static String source(Path file) {
    try {
      return Files.readString(file, ISO_8859_1);
    } catch (IOException unreadable) {
      // The command will fail on it, and say so.
      return "";
    }
  }

  private static List<Path> imports(String source, Path ownFolder, Path root) {
    List<Path> files = new ArrayList<>();
    for (MatchResult statement : IMPORT.matcher(source).results().toList()) {
      String from = Objects.requireNonNullElse(statement.group(1), "");
      Path base = from.startsWith(".") ? ownFolder : root;
      for (int dots = 2; from.startsWith(".".repeat(dots)); dots++) {
        base = base.resolveSibling("");
      }
      for (String name : statement.group(2).split("[\\s,()]+", -1)) {
        files.addAll(modules(base, from + "." + name));
      }
    }
    return files;
  }

  /** Returns the files that exist of a module such as {@code a.b}, and of its packages. */
  private static List<Path> modules(Path root, String dottedName) {
    List<Path> files = new ArrayList<>();
    Path folder = root;
    for (String part : dottedName.split("\\.", -1)) {
      if (!part.isEmpty()) {
        files.add(folder.resolve(part + ".py"));
        folder = folder.resolve(part);
        files.add(folder.resolve("__init__.py"));
      }
    }
    return files.stream().filter(Files::isRegularFile).toList();
  }
}
