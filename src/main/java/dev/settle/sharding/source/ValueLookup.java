package dev.settle.sharding.source;

import static java.util.stream.Collectors.joining;

import dev.settle.graph.InputException;
import dev.settle.io.Spelling;
import dev.settle.sharding.program.Program;
import dev.settle.sharding.program.Row;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds a value by the name that a user types.
 *
 * <ul>
 *   <li>{@code %5} and {@code return#0} are values of the entry function.
 *   <li>{@code main/2:relu:%0} is a value of one call, and {@code @relu:%0} that of every call.
 *   <li>{@code params['w']} and {@code result[0]} are JAX's names. Their quotes may be left out.
 *   <li>{@code params*[up]} is every argument or result whose name fits, with any text for the
 *       {@code *}.
 * </ul>
 */
public final class ValueLookup {
  private static final int SHOWN = 6;
  private static final Pattern QUALIFIED = Pattern.compile("(.+?)[:\\s]\\s*(%[^:]*|return#\\d+)");
  private static final Pattern QUOTES = Pattern.compile("['\"\\s]");

  private final Program program;

  /** Prepares to look among the rows of a program. */
  public ValueLookup(Program program) {
    this.program = program;
  }

  /**
   * Returns the one row that a name stands for.
   *
   * @throws InputException if there is none or there are several, with the names to try
   */
  public Row find(String name) {
    List<Row> rows = findAll(name);
    if (rows.size() > 1) {
      throw ambiguous(name, rows);
    }
    return rows.get(0);
  }

  /**
   * Returns the rows that a name stands for: one, unless it is like {@code @f:%x} or has a {@code
   * *}.
   *
   * @throws InputException if there is none, or if the name could mean different values
   */
  public List<Row> findAll(String name) {
    String typed = name.strip();
    if (typed.isEmpty()) {
      throw new InputException("''", "a value's name is needed, such as return#0");
    }
    Matcher qualified = QUALIFIED.matcher(typed);
    if (qualified.matches()) {
      return inFunction(typed, qualified.group(1), qualified.group(2));
    }
    List<Row> entry = rows(row -> row.path().caller().isEmpty());
    if (typed.contains("*")) {
      return matching(typed, entry);
    }
    List<Row> found = filter(entry, row -> row.name().equals(typed));
    if (found.isEmpty()) {
      found = filter(entry, row -> ValueNames.pythonName(row).orElse("").equals(typed));
    }
    if (found.isEmpty()) {
      found =
          filter(
              entry,
              row ->
                  ValueNames.pythonName(row).isPresent()
                      && plainPythonName(row).equals(unquoted(typed)));
    }
    if (found.isEmpty()) {
      found = named(entry, typed);
    }
    if (found.isEmpty()) {
      found = named(program.rows(), typed);
    }
    if (found.isEmpty()) {
      throw unknown(typed, entry);
    }
    if (found.size() > 1) {
      throw ambiguous(typed, found);
    }
    return found;
  }

  private List<Row> matching(String typed, List<Row> entry) {
    String[] pieces = unquoted(typed).split("\\*", -1);
    List<Row> named = filter(entry, row -> ValueNames.pythonName(row).isPresent());
    List<Row> found = filter(named, row -> fits(plainPythonName(row), pieces));
    if (found.isEmpty()) {
      throw unknown(typed, entry);
    }
    return found;
  }

  /** Returns whether a name is these pieces in order, with any text between them. */
  private static boolean fits(String name, String[] pieces) {
    String last = pieces[pieces.length - 1];
    int end = name.startsWith(pieces[0]) ? pieces[0].length() : -1;
    for (int i = 1; end >= 0 && i < pieces.length - 1; i++) {
      int start = name.indexOf(pieces[i], end);
      end = start < 0 ? -1 : start + pieces[i].length();
    }
    return end >= 0 && name.substring(end).endsWith(last);
  }

  private List<Row> inFunction(String typed, String function, String value) {
    String symbol = function.startsWith("@") ? function.substring(1) : function;
    List<Row> scope = rows(row -> row.path().toString().equals(symbol));
    if (scope.isEmpty()) {
      scope = rows(row -> row.path().function().name().equals(symbol));
    }
    if (scope.isEmpty()) {
      List<String> paths = program.rows().stream().map(row -> row.path().toString()).toList();
      throw new InputException(
          typed,
          "the program calls no function " + function + "; its call paths are " + some(paths));
    }
    List<Row> found = named(scope, value);
    if (found.isEmpty()) {
      List<String> names = scope.stream().map(Row::name).toList();
      throw new InputException(typed, function + " has no such value; it has " + some(names));
    }
    if (found.stream().map(Row::name).distinct().count() > 1) {
      throw ambiguous(typed, found);
    }
    return found;
  }

  /** Also takes a name without its {@code %}, and {@code %3} for {@code %3#0} and its siblings. */
  private static List<Row> named(List<Row> rows, String typed) {
    String name = typed.startsWith("%") || typed.startsWith("return") ? typed : "%" + typed;
    return filter(rows, row -> row.name().equals(name) || row.name().startsWith(name + "#"));
  }

  private InputException unknown(String typed, List<Row> entry) {
    List<Row> named = filter(entry, row -> ValueNames.pythonName(row).isPresent());
    String plain = unquoted(typed);
    List<Row> near = filter(named, row -> !plain.isEmpty() && plainPythonName(row).contains(plain));
    if (near.isEmpty()) {
      near = filter(named, row -> Spelling.isNear(plain, plainPythonName(row)));
    }
    if (!near.isEmpty()) {
      return new InputException(typed, "no value has this name; did you mean " + list(near) + "?");
    }
    String problem = "no value has this name; --format tsv lists them all, such as " + list(entry);
    boolean hasArgumentNames = named.stream().anyMatch(row -> row.source().isPresent());
    if (!typed.startsWith("%") && !typed.startsWith("return") && !hasArgumentNames) {
      problem += ". For Python's names, print the program with as_text(debug_info=True)";
    }
    return new InputException(typed, problem);
  }

  private static InputException ambiguous(String typed, List<Row> rows) {
    return new InputException(
        typed, rows.size() + " values have this name; choose one of " + list(rows));
  }

  private static String list(List<Row> rows) {
    return some(rows.stream().map(ValueNames::described).toList());
  }

  private static String some(List<String> all) {
    List<String> names = all.stream().distinct().toList();
    String shown = names.stream().limit(SHOWN).collect(joining(", "));
    return names.size() > SHOWN ? shown + " and " + (names.size() - SHOWN) + " more" : shown;
  }

  private static String plainPythonName(Row row) {
    return unquoted(ValueNames.pythonName(row).orElse(""));
  }

  private static String unquoted(String name) {
    return QUOTES.matcher(name).replaceAll("");
  }

  private List<Row> rows(Predicate<Row> wanted) {
    return filter(program.rows(), wanted);
  }

  private static List<Row> filter(List<Row> rows, Predicate<Row> wanted) {
    return rows.stream().filter(wanted).toList();
  }
}
