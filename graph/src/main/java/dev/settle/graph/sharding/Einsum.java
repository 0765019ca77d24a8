package dev.settle.graph.sharding;

import dev.settle.graph.Op;
import dev.settle.graph.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Makes a {@link ShardingRule} from an einsum and the shapes of an op. */
final class Einsum {
  private static final String LEADING = "...";

  private Einsum() {}

  static ShardingRule rule(Op op, String einsum, String replicated) {
    List<String> terms = terms(op, einsum);
    List<Value> values = new ArrayList<>(op.operands());
    values.addAll(op.results());
    Map<String, int[]> places = new LinkedHashMap<>();
    Map<String, Long> sizes = new LinkedHashMap<>();
    // Results come first, so that factors are in the order that Shardy gives a product's.
    for (int i = 0; i < values.size(); i++) {
      int tensor = (i + op.operandCount()) % values.size();
      long[] shape = RuleBuilder.shape(values.get(tensor));
      List<String> indices = indices(terms.get(tensor), shape.length);
      String name = RuleBuilder.tensorName(tensor, op.operandCount());
      require(indices.size() == shape.length, einsum, name + " has rank " + shape.length);
      for (int dimension = 0; dimension < shape.length; dimension++) {
        String index = indices.get(dimension);
        int[] place = places.computeIfAbsent(index, unused -> absent(values.size()));
        require(place[tensor] == RuleBuilder.ABSENT, einsum, name + " has " + index + " twice");
        place[tensor] = dimension;
        Long known = sizes.putIfAbsent(index, shape[dimension]);
        require(known == null || known == shape[dimension], einsum, index + " has two sizes");
      }
    }
    RuleBuilder rule = new RuleBuilder(op);
    places.forEach(
        (index, place) -> {
          boolean kept =
              Arrays.stream(place, op.operandCount(), place.length)
                  .anyMatch(dimension -> dimension != RuleBuilder.ABSENT);
          FactorKind kind = kept ? FactorKind.PLAIN : FactorKind.REDUCTION;
          if (replicated.contains(index)) {
            kind = FactorKind.NEED_REPLICATION;
          }
          rule.add(Factor.of(sizes.getOrDefault(index, 1L), kind), place);
        });
    return rule.build();
  }

  private static List<String> terms(Op op, String einsum) {
    String[] sides = einsum.replace(" ", "").split("->", -1);
    require(sides.length == 2, einsum, "it needs one ->");
    List<String> terms = new ArrayList<>(side(sides[0], op.operandCount()));
    require(terms.size() == op.operandCount(), einsum, "the number of operands differs");
    terms.addAll(side(sides[1], op.resultCount()));
    require(
        terms.size() == op.operandCount() + op.resultCount(),
        einsum,
        "the number of results differs");
    return terms;
  }

  private static List<String> side(String text, int count) {
    return count == 0 && text.isEmpty() ? List.of() : List.of(text.split(",", -1));
  }

  /** Returns a term's indices. Those of {@code ...} are counted from its end, as NumPy does. */
  private static List<String> indices(String term, int rank) {
    List<String> indices = new ArrayList<>();
    String letters = term;
    if (term.startsWith(LEADING)) {
      letters = term.substring(LEADING.length());
      for (int left = rank - letters.length(); left > 0; left--) {
        indices.add(LEADING + left);
      }
    }
    letters.chars().forEach(letter -> indices.add(Character.toString(letter)));
    return indices;
  }

  private static int[] absent(int tensors) {
    int[] place = new int[tensors];
    Arrays.fill(place, RuleBuilder.ABSENT);
    return place;
  }

  private static void require(boolean condition, String einsum, String problem) {
    if (!condition) {
      throw new IllegalArgumentException("the einsum " + einsum + " does not fit: " + problem);
    }
  }
}
