package dev.settle.planning.formats;

import static java.lang.Double.POSITIVE_INFINITY;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.settle.graph.InputException;
import dev.settle.io.InputFiles;
import dev.settle.io.Spelling;
import dev.settle.planning.Numbers;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A value in a JSON file that knows where it is, such as {@code nodes[3].size}. Asking for what it
 * does not hold throws an {@link InputException} that names the file and that place.
 *
 * <p>A key may be written in any case. One that is a slip away from a known key is refused, unless
 * that key is required and there, as {@code notes} may be beside {@code nodes}.
 */
public final class Json {
  private static final ObjectMapper MAPPER =
      JsonMapper.builder()
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          // Python writes NaN and Infinity, which deserve a better message than a syntax error.
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .build();

  private static final int LONGEST_QUOTE = 40;

  private final String file;
  private final String place;
  private final JsonNode node;

  /** Remembers, for the whole file, whether a written key is near a known one. */
  private final Map<List<String>, Boolean> nearness;

  private Json(String file, String place, JsonNode node, Map<List<String>, Boolean> nearness) {
    this.nearness = nearness;
    this.file = file;
    this.place = place;
    this.node = node;
  }

  /** Returns whether a file's name says that it is JSON. */
  public static boolean isNameOf(Path file) {
    return file.toString().toLowerCase(Locale.ROOT).endsWith(".json");
  }

  /** Reads a file that holds one object. */
  public static Json read(Path file) {
    return parse(file, InputFiles.text(file));
  }

  /** Reads the text of one object. Errors name {@code file}. */
  public static Json parse(Path file, String text) {
    Json root = parseValue(file, text);
    if (!root.isObject()) {
      throw new InputException(file, "is not a JSON object");
    }
    return root;
  }

  /** Reads a file that holds one value of any type. */
  static Json readValue(Path file) {
    return parseValue(file, InputFiles.text(file));
  }

  private static Json parseValue(Path file, String text) {
    try {
      JsonNode root = MAPPER.readTree(text);
      if (root.isMissingNode()) {
        throw new InputException(file, "is not a JSON object");
      }
      return new Json(file.toString(), "", root, new HashMap<>());
    } catch (JsonProcessingException bad) {
      JsonLocation at = bad.getLocation();
      String where = at == null ? "" : ":" + at.getLineNr() + ":" + at.getColumnNr();
      throw malformed(file + where, bad);
    }
  }

  /** Reads the value on one line of a stream. Errors name {@code source} and the column. */
  static Json parseLine(String source, String line) {
    try {
      return new Json(source, "", MAPPER.readTree(line), new HashMap<>());
    } catch (JsonProcessingException bad) {
      JsonLocation at = bad.getLocation();
      throw malformed(at == null ? source : source + ", column " + at.getColumnNr(), bad);
    }
  }

  private static InputException malformed(String where, JsonProcessingException bad) {
    String problem = bad.getOriginalMessage().replaceAll(" \\([^(]*(\\[Source: |bound as).*", "");
    return new InputException(where, "malformed JSON: " + problem, bad);
  }

  /** Returns whether this is an object with that key. */
  public boolean has(String key) {
    return lookUp(key).isPresent();
  }

  /** Returns the value of a key that must be there. */
  public Json get(String key) {
    Optional<Json> value = lookUp(key).or(() -> find(key));
    return value.orElseThrow(() -> error("has no \"" + key + "\""));
  }

  /** Returns the value of an optional key, unless it is absent or null. */
  public Optional<Json> find(String key) {
    if (!node.isObject()) {
      throw expected("an object");
    }
    refuseSlips(key);
    return lookUp(key);
  }

  /** Refuses any key that is nearly one of these. */
  void refuseSlips(String... known) {
    for (String key : known) {
      for (Map.Entry<String, JsonNode> entry : node.properties()) {
        String written = entry.getKey();
        if (!written.equalsIgnoreCase(key)
            && nearness.computeIfAbsent(
                List.of(written, key), pair -> Spelling.isNear(written, key))) {
          throw error("unknown key \"" + written + "\"; did you mean \"" + key + "\"?");
        }
      }
    }
  }

  private Optional<Json> lookUp(String key) {
    Map.Entry<String, JsonNode> found = null;
    for (Map.Entry<String, JsonNode> entry : node.properties()) {
      if (entry.getKey().equalsIgnoreCase(key) && !entry.getValue().isNull()) {
        if (found != null && !found.getValue().equals(entry.getValue())) {
          throw error(
              "has both \"%s\" and \"%s\"; keep one".formatted(found.getKey(), entry.getKey()));
        }
        found = entry;
      }
    }
    if (found == null) {
      return Optional.empty();
    }
    String inner = place.isEmpty() ? found.getKey() : place + "." + found.getKey();
    return Optional.of(new Json(file, inner, found.getValue(), nearness));
  }

  /** Refuses keys other than the known ones, which are probably misspelt. */
  public void requireOnly(String... known) {
    for (Map.Entry<String, JsonNode> entry : node.properties()) {
      if (!List.of(known).contains(entry.getKey())) {
        throw error(
            "unknown key \"" + entry.getKey() + "\"; the keys are " + String.join(", ", known));
      }
    }
  }

  /** Refuses all but an object whose keys are among the known ones, in any case. */
  void requireKnown(String... known) {
    for (String written : keys()) {
      if (Arrays.stream(known).noneMatch(written::equalsIgnoreCase)) {
        String advice =
            Arrays.stream(known)
                .filter(key -> Spelling.isNear(written, key))
                .map(key -> "did you mean \"" + key + "\"?")
                .findFirst()
                .orElse("the keys are " + String.join(", ", known));
        throw error("unknown key \"" + written + "\"; " + advice);
      }
    }
  }

  /** Returns the elements of the list under an optional key. */
  List<Json> entries(String key) {
    return find(key).map(Json::list).orElse(List.of());
  }

  /** Returns whether the flag under an optional key is there and true. */
  boolean isSet(String key) {
    return find(key).map(Json::flag).orElse(false);
  }

  /** Returns the number under a key, which is infinite if it is absent, null or Infinity. */
  double limit(String key) {
    return find(key)
        .filter(value -> value.node.doubleValue() != POSITIVE_INFINITY)
        .map(Json::cost)
        .orElse(POSITIVE_INFINITY);
  }

  /** Returns the keys of an object, in file order. */
  public List<String> keys() {
    if (!node.isObject()) {
      throw expected("an object");
    }
    return node.properties().stream().map(Map.Entry::getKey).toList();
  }

  /** Returns whether this is an object. */
  public boolean isObject() {
    return node.isObject();
  }

  /** Returns whether this is a list. */
  boolean isList() {
    return node.isArray();
  }

  /** Returns whether this is a number. */
  boolean isNumber() {
    return node.isNumber();
  }

  /** Returns the elements of a list that must have one for each of {@code count} things. */
  List<Json> oneForEach(int count, String things) {
    List<Json> elements = list();
    if (elements.size() != count) {
      String entries = elements.size() == 1 ? "1 entry" : elements.size() + " entries";
      throw error("has " + entries + ", but the number of " + things + " is " + count);
    }
    return elements;
  }

  /** Returns a list that gives each task the number of one of {@code count} things. */
  int[] indices(int tasks, int count, String thing) {
    return oneForEach(tasks, "tasks").stream().mapToInt(one -> one.index(count, thing)).toArray();
  }

  /** Returns the number of one of {@code count} things, which are numbered from 0. */
  int index(int count, String thing) {
    if (!node.canConvertToExactIntegral()) {
      throw expected("the number of a " + thing);
    }
    if (node.doubleValue() < 0 || node.doubleValue() >= count) {
      String known = count == 0 ? "there is none" : "they go from 0 to " + (count - 1);
      throw error("there is no " + thing + " " + node.asText() + "; " + known);
    }
    return node.intValue();
  }

  /** Returns the elements of a list. */
  public List<Json> list() {
    if (!node.isArray()) {
      throw expected("a list");
    }
    return IntStream.range(0, node.size())
        .mapToObj(i -> new Json(file, place + "[" + i + "]", node.get(i), nearness))
        .toList();
  }

  /** Returns a string, or a number as text, so that 7, 7.0 and "7" name the same thing. */
  public String text() {
    if (node.isFloatingPointNumber()) {
      return Numbers.plain(node.doubleValue());
    }
    if (!node.isTextual() && !node.isNumber()) {
      throw expected("a string or a number");
    }
    return node.asText();
  }

  /** Returns {@link #text} for a message: a string in quotes, so that stray spaces show. */
  String quoted() {
    return isNumber() ? text() : "'" + text() + "'";
  }

  /** Returns a finite number that is not negative. */
  public double cost() {
    if (!node.isNumber()) {
      throw expected("a number");
    }
    if (!Double.isFinite(node.doubleValue())) {
      throw error("is not finite: " + node.asText());
    }
    if (node.doubleValue() < 0) {
      throw error("is negative: " + node.asText());
    }
    return node.doubleValue();
  }

  /** Returns a whole number that is not negative. */
  public long count() {
    if (!node.canConvertToExactIntegral() || !node.canConvertToLong() || node.longValue() < 0) {
      throw expected("a whole number that is not negative");
    }
    return node.longValue();
  }

  /** Returns a flag that is written as true or false, or as 1 or 0. */
  public boolean flag() {
    if (node.isBoolean()
        || (node.isNumber() && (node.doubleValue() == 0 || node.doubleValue() == 1))) {
      return node.isBoolean() ? node.booleanValue() : node.doubleValue() == 1;
    }
    throw expected("true, false, 1 or 0");
  }

  /** Returns an exception about this value. */
  public InputException error(String problem) {
    return new InputException(where(), problem);
  }

  /** Returns the file and the place in it, for a message. */
  public String where() {
    return place.isEmpty() ? file : file + ": " + place;
  }

  InputException expected(String what) {
    String found = node.toString();
    String quote =
        found.length() > LONGEST_QUOTE ? found.substring(0, LONGEST_QUOTE) + "..." : found;
    return error("expected " + what + ", but found " + quote);
  }
}
