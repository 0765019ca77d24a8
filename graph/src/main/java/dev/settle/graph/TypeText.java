package dev.settle.graph;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.collections.impl.list.mutable.primitive.LongArrayList;
import org.eclipse.collections.impl.set.mutable.primitive.IntHashSet;

/** Takes apart the text of a {@link Type.Named}, which is spelled as the reader leaves it. */
public final class TypeText {
  private static final Pattern SIZE = Pattern.compile("\\G(?:(\\d+)|\\[(\\d+)]|\\?)x");
  private static final Pattern SIGNLESS = Pattern.compile("i\\d{1,8}");

  /** A program has few types, and an analysis asks for the parts of one at every op. */
  private static final Map<String, Optional<ShapedType>> PARSED = new ConcurrentHashMap<>();

  private static final int MOST_PARSED = 4096;

  private TypeText() {}

  static Optional<ShapedType> shaped(String text) {
    Optional<ShapedType> parts = PARSED.get(text);
    if (parts == null) {
      if (PARSED.size() >= MOST_PARSED) {
        PARSED.clear();
      }
      parts = parse(text);
      PARSED.put(text, parts);
    }
    return parts;
  }

  private static Optional<ShapedType> parse(String text) {
    for (ShapedType.Kind kind : ShapedType.Kind.values()) {
      if (text.startsWith(kind.keyword() + "<")) {
        return Optional.of(shaped(kind, parameters(text)));
      }
    }
    return Optional.empty();
  }

  private static ShapedType shaped(ShapedType.Kind kind, List<String> parameters) {
    String first = parameters.get(0);
    boolean ranked = !first.startsWith("*x");
    LongArrayList sizes = new LongArrayList();
    IntHashSet scalable = new IntHashSet();
    int elementStart = ranked ? 0 : "*x".length();
    for (Matcher size = SIZE.matcher(first); size.find(); elementStart = size.end()) {
      String digits = size.group(1);
      if (size.group(2) != null) {
        digits = size.group(2);
        scalable.add(sizes.size());
      }
      sizes.add(digits == null ? ShapedType.DYNAMIC : Long.parseLong(digits));
    }
    String layout = "";
    String memorySpace = "";
    for (String parameter : parameters.subList(1, parameters.size())) {
      boolean isLayout = parameter.startsWith("strided<") || parameter.startsWith("affine_map<");
      if (isLayout || kind == ShapedType.Kind.TENSOR) {
        layout = parameter;
      } else {
        // Of two attributes, the first is the layout, whatever its dialect.
        layout = memorySpace.isEmpty() ? layout : memorySpace;
        memorySpace = parameter;
      }
    }
    return new ShapedType(
        kind,
        ranked ? sizes.toImmutable() : null,
        scalable.toImmutable(),
        type(first.substring(elementStart)),
        layout,
        memorySpace);
  }

  static List<Type> members(String text) {
    boolean hasMembers = text.startsWith("complex<") || text.startsWith("tuple<");
    return hasMembers && !text.equals("tuple<>")
        ? parameters(text).stream().map(TypeText::type).toList()
        : List.of();
  }

  /** Returns the type that {@code text} spells, which is no function type. */
  public static Type type(String text) {
    if (SIGNLESS.matcher(text).matches()) {
      return new Type.Int(Integer.parseInt(text.substring(1)));
    }
    Type named = new Type.Named(text);
    return text.startsWith("tensor<") ? shaped(text).orElseThrow().type() : named;
  }

  /** Splits what stands between the outer brackets at its own commas. */
  private static List<String> parameters(String text) {
    return split(text.substring(text.indexOf('<') + 1, text.length() - 1), ',');
  }

  /** Splits {@code text} at each {@code separator} that is outside all brackets and strings. */
  public static List<String> split(String text, char separator) {
    List<String> parameters = new ArrayList<>();
    int start = 0;
    int depth = 0;
    boolean quoted = false;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (quoted ? c == '\\' : isAtOperator(text, i)) {
        i++;
      } else if (quoted || c == '"') {
        quoted ^= c == '"';
      } else if ("<([{".indexOf(c) >= 0) {
        depth++;
      } else if (">)]}".indexOf(c) >= 0) {
        depth--;
      } else if (c == separator && depth == 0) {
        parameters.add(text.substring(start, i).strip());
        start = i + 1;
      }
    }
    parameters.add(text.substring(start).strip());
    return parameters;
  }

  private static boolean isAtOperator(String text, int at) {
    return text.startsWith("->", at) || text.startsWith(">=", at) || text.startsWith("<=", at);
  }
}
