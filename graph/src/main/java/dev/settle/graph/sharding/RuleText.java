package dev.settle.graph.sharding;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads and writes a {@link ShardingRule} in Shardy's notation. */
final class RuleText {
  private static final int LAST_LETTER = 'z' - 'i';
  private static final String WRAPPER = "#sdy.op_sharding_rule<";
  private static final String BLOCKED = "blocked_propagation";
  private static final Pattern RULE =
      Pattern.compile("\\(([^()]*)\\)->\\(([^()]*)\\)(?:\\{([^}]*)})?(.*?)(,custom)?");
  private static final Pattern TENSOR = Pattern.compile("\\[([^]]*)],?");
  private static final Pattern NAME = Pattern.compile("z_[1-9]\\d{0,5}|[i-z]");
  private static final Pattern SIZE = Pattern.compile("(\\w+)=(\\d{1,18}),?");
  private static final Pattern LIST = Pattern.compile("(\\w+)=\\{([^}]*)}");

  private RuleText() {}

  static String name(int factor) {
    return factor <= LAST_LETTER
        ? String.valueOf((char) ('i' + factor))
        : "z_" + (factor - LAST_LETTER);
  }

  static String print(ShardingRule rule) {
    StringBuilder text = new StringBuilder(tensors(rule, 0, rule.operandCount()));
    text.append("->").append(tensors(rule, rule.operandCount(), rule.tensorCount()));
    StringJoiner sizes = new StringJoiner(", ", " {", "}").setEmptyValue("");
    for (int factor = 0; factor < rule.factorCount(); factor++) {
      sizes.add(name(factor) + "=" + rule.factor(factor).size());
    }
    text.append(sizes);
    for (FactorKind kind : FactorKind.values()) {
      if (kind != FactorKind.PLAIN) {
        text.append(list(rule, keyword(kind), factor -> factor.kind() == kind));
      }
    }
    text.append(list(rule, BLOCKED, Factor::blocked));
    return text.append(rule.isCustom() ? ", custom" : "").toString();
  }

  private static String keyword(FactorKind kind) {
    return kind.name().toLowerCase(Locale.ROOT);
  }

  private static String tensors(ShardingRule rule, int first, int end) {
    StringJoiner tensors = new StringJoiner(", ", "(", ")");
    for (int tensor = first; tensor < end; tensor++) {
      StringJoiner dimensions = new StringJoiner(", ", "[", "]");
      for (int dimension = 0; dimension < rule.rank(tensor); dimension++) {
        StringBuilder product = new StringBuilder();
        for (int factor : rule.factorsOf(tensor, dimension)) {
          product.append(name(factor));
        }
        dimensions.add(product);
      }
      tensors.add(dimensions.toString());
    }
    return tensors.toString();
  }

  private static String list(ShardingRule rule, String keyword, Predicate<Factor> listed) {
    StringJoiner names = new StringJoiner(", ", " " + keyword + "={", "}").setEmptyValue("");
    for (int factor = 0; factor < rule.factorCount(); factor++) {
      if (listed.test(rule.factor(factor))) {
        names.add(name(factor));
      }
    }
    return names.toString();
  }

  static ShardingRule parse(String text) {
    String body = text.replaceAll("\\s", "");
    if (body.startsWith(WRAPPER) && body.endsWith(">")) {
      body = body.substring(WRAPPER.length(), body.length() - 1);
    }
    Matcher rule = RULE.matcher(body);
    require(rule.matches(), "expected a rule such as ([i, j])->([j, i]) {i=8, j=4}");
    List<Factor> factors = new ArrayList<>();
    for (MatchResult size : pieces(SIZE, rule.group(3) == null ? "" : rule.group(3))) {
      String expected = name(factors.size());
      require(size.group(1).equals(expected), "expected the size of " + expected + " next");
      factors.add(Factor.plain(Long.parseLong(size.group(2))));
    }
    for (MatchResult list : pieces(LIST, rule.group(4))) {
      for (int factor : numbers(list.group(2).replace(",", ""), factors.size())) {
        factors.set(factor, marked(factors.get(factor), list.group(1)));
      }
    }
    List<int[][]> tensors = readTensors(rule.group(1), factors.size());
    int operands = tensors.size();
    tensors.addAll(readTensors(rule.group(2), factors.size()));
    return new ShardingRule(
        factors, tensors.toArray(new int[0][][]), operands, rule.group(5) != null);
  }

  private static Factor marked(Factor factor, String keyword) {
    if (keyword.equals(BLOCKED)) {
      return new Factor(factor.size(), factor.kind(), true);
    }
    require(factor.kind() == FactorKind.PLAIN, "a factor is listed under two kinds");
    FactorKind kind =
        Arrays.stream(FactorKind.values())
            .filter(known -> known != FactorKind.PLAIN && keyword(known).equals(keyword))
            .findFirst()
            .orElseThrow(() -> new IllegalArgumentException(keyword + " is no kind of factor"));
    return new Factor(factor.size(), kind, factor.blocked());
  }

  private static List<int[][]> readTensors(String text, int factorCount) {
    List<int[][]> tensors = new ArrayList<>();
    for (MatchResult tensor : pieces(TENSOR, text)) {
      String[] products =
          tensor.group(1).isEmpty() ? new String[0] : tensor.group(1).split(",", -1);
      int[][] dimensions = new int[products.length][];
      BitSet used = new BitSet();
      for (int dimension = 0; dimension < products.length; dimension++) {
        dimensions[dimension] = numbers(products[dimension], factorCount);
        require(dimensions[dimension].length > 0, "a dimension has no factor");
        for (int factor : dimensions[dimension]) {
          require(!used.get(factor), "one tensor has the factor " + name(factor) + " twice");
          used.set(factor);
        }
      }
      tensors.add(dimensions);
    }
    return tensors;
  }

  private static int[] numbers(String names, int factorCount) {
    List<MatchResult> found = pieces(NAME, names);
    int[] numbers = new int[found.size()];
    for (int i = 0; i < numbers.length; i++) {
      String name = found.get(i).group();
      numbers[i] =
          name.length() == 1
              ? name.charAt(0) - 'i'
              : LAST_LETTER + Integer.parseInt(name.substring(2));
      require(numbers[i] < factorCount, "the factor " + name + " has no size");
    }
    return numbers;
  }

  /** Cuts a text into matches of a pattern, which must leave nothing over. */
  private static List<MatchResult> pieces(Pattern pattern, String text) {
    List<MatchResult> pieces = new ArrayList<>();
    Matcher matcher = pattern.matcher(text);
    for (int at = 0; at < text.length(); at = matcher.end()) {
      if (!matcher.region(at, text.length()).lookingAt()) {
        throw new IllegalArgumentException("cannot read '" + text.substring(at) + "'");
      }
      pieces.add(matcher.toMatchResult());
    }
    return pieces;
  }

  private static void require(boolean condition, String problem) {
    if (!condition) {
      throw new IllegalArgumentException(problem);
    }
  }
}
