package dev.settle.graph.affine;

import static java.util.stream.Collectors.joining;

import dev.settle.graph.Attribute;
import java.util.List;

/**
 * The attribute {@code affine_set<(d0)[s0] : (d0 - s0 >= 0)>}: the points that meet every
 * constraint. It takes operands as an {@link AffineMap} does.
 */
public record IntegerSet(int dimCount, int symbolCount, List<Constraint> constraints)
    implements Attribute.Foreign {
  /** Says that {@code expr} is zero or, unless it is an equality, positive. */
  public record Constraint(AffineExpr expr, boolean isEquality) {
    @Override
    public String toString() {
      return expr + (isEquality ? " == 0" : " >= 0");
    }
  }

  /** Copies the list. */
  public IntegerSet {
    constraints = List.copyOf(constraints);
  }

  @Override
  public String toString() {
    String list = constraints.stream().map(Constraint::toString).collect(joining(", "));
    return "affine_set<" + AffineMap.header(dimCount, symbolCount) + " : (" + list + ")>";
  }
}
