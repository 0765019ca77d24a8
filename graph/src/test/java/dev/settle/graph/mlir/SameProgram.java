package dev.settle.graph.mlir;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.settle.graph.Attribute;
import dev.settle.graph.Attributes;
import dev.settle.graph.Builder;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Value;
import dev.settle.graph.affine.AffineExpr;
import dev.settle.graph.affine.AffineMap;
import dev.settle.graph.affine.IntegerSet;
import dev.settle.graph.dialect.ods.AttributeDefinition;
import dev.settle.graph.dialect.ods.OdsDialect;
import dev.settle.graph.fold.DenseElements;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Compares two graphs op by op, with no help from the printer. What MLIR respells when it reads a
 * file, an affine expression or a constant's elements, is compared by its meaning.
 */
final class SameProgram {
  private static final String CACHE = "linalg.memoized_indexing_maps";
  private static final Pattern NEUTRAL =
      Pattern.compile(
          "#ub\\.poison|#(arith|llvm)\\.(\\w+<(none|ccc|external)>|di_expression(<>)?)");
  private static final Pattern LAYOUT = Pattern.compile("affine_map<[^<>]*-> [^<>]*>");
  private static final int POINTS = 6;

  private final Map<Value, Integer> numbers = new HashMap<>();

  private SameProgram(OpGraph graph) {
    graph.values().forEach(value -> numbers.put(value, numbers.size()));
  }

  static void assertSame(OpGraph expected, OpGraph actual, String what) {
    SameProgram wanted = new SameProgram(expected);
    SameProgram found = new SameProgram(actual);
    List<Op> wantedOps = expected.ops();
    List<Op> foundOps = actual.ops();
    for (int i = 0; i < Math.min(wantedOps.size(), foundOps.size()); i++) {
      assertEquals(wanted.describe(wantedOps.get(i)), found.describe(foundOps.get(i)), what);
    }
    assertEquals(wantedOps.size(), foundOps.size(), what);
  }

  private List<?> describe(Op op) {
    return List.of(
        op.name(),
        meaning(withoutDefaults(op)),
        op.operands().stream().map(numbers::get).toList(),
        Builder.typesOf(op.results()),
        op.successors().stream().map(block -> block.region().blocks().indexOf(block)).toList(),
        op.regions().stream()
            .map(
                region ->
                    region.blocks().stream()
                        .map(
                            block ->
                                List.of(block.ops().size(), Builder.typesOf(block.arguments())))
                        .toList())
            .toList());
  }

  /** MLIR fills in defaults, and the cache of a linalg op's maps, when it reads an op. */
  private static Attributes withoutDefaults(Op op) {
    Attributes attributes = op.attributes().without(CACHE);
    for (String name : attributes.names()) {
      String text = attributes.get(name).orElseThrow().toString();
      String byDefault =
          op.kind()
              .dialect(OdsDialect.class)
              .filter(dialect -> dialect.defines(op.name()))
              .flatMap(dialect -> dialect.definition(op.name()).attribute(name))
              .map(AttributeDefinition::byDefault)
              .orElse("");
      boolean isUnset = name.equals("disjoint") && text.equals("false");
      // MLIR silently drops this one where it is a plain string, which Settle keeps.
      boolean isDropped = name.equals("target_features") && text.startsWith("\"");
      if (text.equals(byDefault) || NEUTRAL.matcher(text).matches() || isUnset || isDropped) {
        attributes = attributes.without(name);
      }
    }
    return attributes;
  }

  private static Object meaning(Attribute attribute) {
    if (attribute instanceof Attributes dictionary) {
      Map<String, Object> entries = new TreeMap<>();
      dictionary.toMap().forEach((name, value) -> entries.put(name, meaning(value)));
      return entries;
    }
    if (attribute instanceof Attribute.Array array) {
      return array.elements().collect(SameProgram::meaning);
    }
    if (attribute instanceof AffineMap map) {
      return List.of(
          map.dimCount(),
          map.symbolCount(),
          map.results().stream().map(SameProgram::samples).toList());
    }
    if (attribute instanceof IntegerSet set) {
      // MLIR gives a set with no constraint one that always holds.
      return set.constraints().stream()
          .filter(each -> !each.toString().equals("0 == 0"))
          .map(each -> List.of(set.dimCount(), each.isEquality(), samples(each.expr())))
          .toList();
    }
    if (attribute instanceof Attribute.Dense dense) {
      List<Attribute> values = DenseElements.of(dense).map(DenseElements::values).orElse(List.of());
      boolean isSplat = values.stream().distinct().count() == 1;
      return List.of(dense.type(), isSplat ? values.subList(0, 1) : values);
    }
    boolean isText = attribute instanceof Attribute.Opaque || attribute instanceof Attribute.OfType;
    return isText ? words(attribute) : attribute;
  }

  /** MLIR orders the fields of an LLVM attribute, and adds the prefixes that may be left out. */
  private static Object words(Attribute value) {
    String text = LAYOUT.matcher(value.toString()).replaceAll(map -> meaningOf(map.group()));
    return text.startsWith("#llvm.")
        ? Stream.of(text.replaceAll("(?<=.)#llvm\\.\\w+", "").split("\\W+")).sorted().toList()
        : text.replace(" ", "");
  }

  private static String meaningOf(String attribute) {
    OpGraph holder = MlirReader.read("module attributes {t.a = " + attribute + "} {}");
    return meaning(holder.module().attributes()).toString();
  }

  private static List<Long> samples(AffineExpr expr) {
    return IntStream.range(0, POINTS).mapToObj(point -> evaluate(expr, point)).toList();
  }

  private static long evaluate(AffineExpr expr, int point) {
    if (expr instanceof AffineExpr.Constant constant) {
      return constant.value();
    }
    if (expr instanceof AffineExpr.Negation negation) {
      return -evaluate(negation.operand(), point);
    }
    if (!(expr instanceof AffineExpr.Binary binary)) {
      return 1L + new Random(expr.toString().hashCode() * 1_000_003L + point).nextInt(999);
    }
    long left = evaluate(binary.left(), point);
    long right = evaluate(binary.right(), point);
    long divisor = right == 0 ? 1 : right;
    return switch (binary.operator()) {
      case ADD -> left + right;
      case SUBTRACT -> left - right;
      case MULTIPLY -> left * right;
      case FLOOR_DIVIDE -> Math.floorDiv(left, divisor);
      case CEIL_DIVIDE -> -Math.floorDiv(-left, divisor);
      case MODULO -> Math.floorMod(left, divisor);
    };
  }
}
