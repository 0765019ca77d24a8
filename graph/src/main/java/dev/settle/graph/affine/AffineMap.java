package dev.settle.graph.affine;

import static java.util.stream.Collectors.joining;

import dev.settle.graph.Attribute;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The attribute {@code affine_map<(d0, d1)[s0] -> (d0 + s0, d1)>}. An op gives it one operand for
 * each dimension, and then one for each symbol.
 */
public record AffineMap(int dimCount, int symbolCount, List<AffineExpr> results)
    implements Attribute.Foreign {
  /** Copies the list. */
  public AffineMap {
    results = List.copyOf(results);
  }

  /** Returns the map that gives each of its dimensions in turn. */
  public static AffineMap identity(int dims) {
    return selecting(dims, IntStream.range(0, dims).toArray());
  }

  /** Returns the map that gives its dimensions at {@code positions}, as a permutation does. */
  public static AffineMap selecting(int dims, int... positions) {
    return new AffineMap(
        dims, 0, IntStream.of(positions).<AffineExpr>mapToObj(AffineExpr.Dim::new).toList());
  }

  /** Returns the map with no inputs that gives {@code value}. */
  public static AffineMap constant(long value) {
    return new AffineMap(0, 0, List.of(new AffineExpr.Constant(value)));
  }

  /** Returns how many operands the map takes. */
  public int inputCount() {
    return dimCount + symbolCount;
  }

  @Override
  public String toString() {
    String list = results.stream().map(AffineExpr::toString).collect(joining(", "));
    return "affine_map<" + header(dimCount, symbolCount) + " -> (" + list + ")>";
  }

  /** Returns {@code (d0, d1)[s0]}. */
  static String header(int dims, int symbols) {
    return "(" + names("d", dims) + ")" + (symbols == 0 ? "" : "[" + names("s", symbols) + "]");
  }

  private static String names(String prefix, int count) {
    return IntStream.range(0, count).mapToObj(i -> prefix + i).collect(joining(", "));
  }
}
