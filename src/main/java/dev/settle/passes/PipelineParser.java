package dev.settle.passes;

import dev.settle.graph.InputException;
import dev.settle.graph.OpGraph;
import dev.settle.graph.dialect.core.FuncDialect;
import dev.settle.passes.Pipeline.Stage;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.text.similarity.LevenshteinDistance;

/**
 * Reads MLIR's pipeline syntax.
 *
 * <pre>
 * pipeline = [element {"," element}]
 * element  = op "(" pipeline ")" | pass ["{" {option ["=" value]} "}"]
 * </pre>
 */
final class PipelineParser {
  private static final Pattern NAME = Pattern.compile("[\\w.-]+");
  private static final Pattern VALUE = Pattern.compile("\"[^\"]*\"|'[^']*'|\\{[^}]*}|[^\\s}]*");
  private static final List<String> ANCHORS =
      List.of(OpGraph.MODULE, FuncDialect.FUNC, Pipeline.ANY);
  private static final int MOST_LEVELS = 1000;

  private final PassRegistry registry;
  private final String text;
  private final List<Stage> stages = new ArrayList<>();
  private final List<String> nesting = new ArrayList<>();
  private int at;

  PipelineParser(PassRegistry registry, String text) {
    this.registry = registry;
    this.text = text;
  }

  static boolean isPassName(String name) {
    return NAME.matcher(name).matches() && !ANCHORS.contains(name);
  }

  Pipeline parse() {
    int elements = elements();
    if (at < text.length()) {
      throw expected("','");
    }
    // As in mlir-opt, one builtin.module(...) around everything is the file's own module.
    if (elements == 1) {
      stages.replaceAll(PipelineParser::anchoredAtTop);
    }
    return new Pipeline(stages);
  }

  private static Stage anchoredAtTop(Stage stage) {
    List<String> path = stage.nesting();
    if (path.isEmpty() || path.get(0).equals(FuncDialect.FUNC)) {
      return stage;
    }
    return new Stage(stage.pass(), path.subList(1, path.size()), stage.options());
  }

  private int elements() {
    skipSpace();
    if (at == text.length() || text.charAt(at) == ')') {
      return 0;
    }
    int count = 0;
    do {
      String name = name("the name of a pass");
      if (accept('(')) {
        nest(name);
      } else {
        Pass pass = pass(name);
        stages.add(new Stage(pass, List.copyOf(nesting), accept('{') ? options(pass) : Map.of()));
      }
      count++;
    } while (accept(','));
    return count;
  }

  private void nest(String kind) {
    if (!ANCHORS.contains(kind)) {
      String hint = "use func.func(...) or builtin.module(...), and {...} for a pass's options";
      throw error("cannot nest passes in '" + kind + "'; " + hint);
    }
    if (nesting.size() == MOST_LEVELS) {
      throw error("nests deeper than the limit of " + MOST_LEVELS + " levels");
    }
    nesting.add(kind);
    elements();
    if (!accept(')')) {
      throw expected("',' or ')'");
    }
    nesting.remove(nesting.size() - 1);
  }

  private Pass pass(String name) {
    List<String> known = registry.passes().stream().map(Pass::name).toList();
    String unknown = "there is no pass '" + name + "'";
    Pass pass =
        registry
            .find(name)
            .orElseThrow(() -> error(unknown + hint(name, known, "--list-passes names them all")));
    boolean inFunction =
        !nesting.isEmpty() && nesting.get(nesting.size() - 1).equals(FuncDialect.FUNC);
    if (inFunction && pass.scope() == Pass.Scope.MODULE) {
      throw error("'" + name + "' works on a whole module; move it out of func.func(...)");
    }
    return pass;
  }

  private Map<String, String> options(Pass pass) {
    Map<String, String> values = new HashMap<>();
    while (!accept('}')) {
      PassOption<?> option = option(pass, name("an option or '}'"));
      String value = accept('=') ? value() : "";
      if (option.parser().apply(value).isEmpty()) {
        throw error("'" + option.name() + "' takes " + option.expected() + ", not '" + value + "'");
      }
      values.put(option.name(), value);
    }
    return Map.copyOf(values);
  }

  private PassOption<?> option(Pass pass, String name) {
    List<String> known = pass.options().stream().map(PassOption::name).toList();
    if (!known.contains(name)) {
      String all = known.isEmpty() ? "it has none" : "it has " + String.join(", ", known);
      throw error("'" + pass.name() + "' has no option '" + name + "'" + hint(name, known, all));
    }
    return pass.options().get(known.indexOf(name));
  }

  private String value() {
    String value = match(VALUE);
    boolean isQuoted = value.matches("(?s)\".*\"|'.*'|\\{.*}");
    return isQuoted ? value.substring(1, value.length() - 1) : value;
  }

  private String name(String what) {
    String name = match(NAME);
    if (name.isEmpty()) {
      throw expected(what);
    }
    return name;
  }

  private String match(Pattern pattern) {
    Matcher matcher = pattern.matcher(text).region(at, text.length());
    String found = matcher.lookingAt() ? matcher.group() : "";
    at += found.length();
    skipSpace();
    return found;
  }

  private boolean accept(char mark) {
    boolean found = at < text.length() && text.charAt(at) == mark;
    if (found) {
      at++;
      skipSpace();
    }
    return found;
  }

  private void skipSpace() {
    while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
      at++;
    }
  }

  /** Suggests the nearest name that the wrong one is a part or a misspelling of. */
  private static String hint(String wrong, List<String> known, String otherwise) {
    LevenshteinDistance distance = LevenshteinDistance.getDefaultInstance();
    int allowed = Math.max(2, wrong.length() / 3);
    return known.stream()
        .filter(name -> name.contains(wrong) || distance.apply(wrong, name) <= allowed)
        .min(Comparator.comparing(name -> distance.apply(wrong, name)))
        .map(name -> "; did you mean '" + name + "'?")
        .orElse("; " + otherwise);
  }

  private InputException expected(String what) {
    String place = at < text.length() ? "column " + (at + 1) : "the end";
    return error("expected " + what + " at " + place);
  }

  private static InputException error(String problem) {
    return new InputException("pass pipeline", problem);
  }
}
