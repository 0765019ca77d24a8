package dev.settle.graph.dialect.affine;

import dev.settle.graph.Op;
import dev.settle.graph.Value;
import dev.settle.graph.affine.AffineExpr;
import dev.settle.graph.affine.AffineMap;
import dev.settle.graph.affine.IntegerSet;
import dev.settle.graph.verify.Checks;
import java.util.List;

/** A map of an op, which takes the op's operands from {@code start} on. */
record AppliedMap(Op op, AffineMap map, int start) {
  static final String MAP = "map";
  static final String CONDITION = "condition";

  static AppliedMap of(Op op, String attribute, int start) {
    return new AppliedMap(op, Checks.attribute(op, attribute, AffineMap.class), start);
  }

  /** Returns the subscripts of a load, a store or a prefetch, which follow its memref. */
  static AppliedMap subscripts(Op access) {
    return of(access, MAP, access.name().endsWith("store") ? 2 : 1);
  }

  /** Returns the map that gives the left side of each constraint of an {@code affine.if}. */
  static AppliedMap constraints(Op choice) {
    IntegerSet set = Checks.attribute(choice, CONDITION, IntegerSet.class);
    List<AffineExpr> sides = set.constraints().stream().map(IntegerSet.Constraint::expr).toList();
    return new AppliedMap(choice, new AffineMap(set.dimCount(), set.symbolCount(), sides), 0);
  }

  /** Returns the index of the first operand after the map's. */
  int end() {
    return start + map.inputCount();
  }

  List<AffineExpr> results() {
    return map.results();
  }

  List<Value> operands() {
    return op.operands().subList(start, end());
  }

  /** Returns the place of a dimension or a symbol among {@link #operands}. */
  int indexOf(AffineExpr.Variable variable) {
    return variable.position() + (variable instanceof AffineExpr.Dim ? 0 : map.dimCount());
  }

  Value valueOf(AffineExpr.Variable variable) {
    return op.operand(start + indexOf(variable));
  }

  /** Returns this map with other results. */
  AppliedMap giving(List<AffineExpr> results) {
    return new AppliedMap(op, new AffineMap(map.dimCount(), map.symbolCount(), results), start);
  }
}
