package dev.settle.graph.dialect.linalg;

import dev.settle.graph.Attribute;
import dev.settle.graph.Op;
import dev.settle.graph.Use;
import dev.settle.graph.affine.AffineExpr;
import dev.settle.graph.affine.AffineMap;
import dev.settle.graph.shape.Dimensions;
import dev.settle.graph.shape.Equalities;
import dev.settle.graph.shape.Relations;
import dev.settle.graph.shape.ShapeRelation;
import dev.settle.graph.shape.ShapeRule;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The shape rule of a structured op. Operands that share a loop have its extent in common. */
final class LinalgShapes {
  static final ShapeRule RULE = ShapeRule.of(LinalgShapes::state);

  private LinalgShapes() {}

  private static void state(Dimensions op) {
    Op self = op.query().op();
    int result = 0;
    for (Use init : StructuredOp.of(self).inits()) {
      if (StructuredOp.isTensor(init.value().type())) {
        op.same(init.index(), Dimensions.result(result++));
      }
    }
    if (self.attributes().has(StructuredOp.INDEXING_MAPS)) {
      shareLoops(op, self.attributes().elements(StructuredOp.INDEXING_MAPS));
    } else {
      named(self.name().substring("linalg.".length())).state(op);
    }
  }

  private static void shareLoops(Dimensions op, List<Attribute> maps) {
    record Axis(int operand, int axis) {}
    Map<AffineExpr, Axis> first = new HashMap<>();
    for (int operand = 0; operand < maps.size(); operand++) {
      boolean isTensor = StructuredOp.isTensor(op.query().op().operand(operand).type());
      if (isTensor && maps.get(operand) instanceof AffineMap map) {
        for (int axis = 0; axis < map.results().size(); axis++) {
          if (map.results().get(axis) instanceof AffineExpr.Dim loop) {
            Axis here = new Axis(operand, axis);
            Axis other = first.computeIfAbsent(loop, unused -> here);
            op.equal(operand, axis, other.operand(), other.axis());
          }
        }
      }
    }
  }

  /** A named op leaves its maps out. Of one that is not here, only the results are known. */
  private static ShapeRelation named(String name) {
    return switch (name) {
      case "abs",
          "add",
          "ceil",
          "copy",
          "div",
          "div_unsigned",
          "erf",
          "exp",
          "floor",
          "log",
          "map",
          "max",
          "min",
          "mul",
          "negf",
          "powf",
          "reciprocal",
          "round",
          "rsqrt",
          "select",
          "softmax",
          "sqrt",
          "square",
          "sub",
          "tanh" ->
          Relations::elementwise;
      case "transpose" -> op -> Relations.transposed(op, 0, 1, op.query().integers("permutation"));
      case "broadcast" -> op -> Relations.without(op, 1, 0, op.query().integers("dimensions"));
      case "reduce" ->
          op -> Relations.without(op, 0, op.operandCount() - 1, op.query().integers("dimensions"));
      case "dot" -> operands("k,k");
      case "matvec" -> operands("mk,k,m");
      case "vecmat" -> operands("k,kn,n");
      case "matmul" -> operands("mk,kn,mn");
      case "matmul_transpose_a" -> operands("km,kn,mn");
      case "matmul_transpose_b" -> operands("mk,nk,mn");
      case "batch_matvec" -> operands("bmk,bk,bm");
      case "batch_vecmat" -> operands("bk,bkn,bn");
      case "batch_matmul" -> operands("bmk,bkn,bmn");
      case "batch_matmul_transpose_a" -> operands("bkm,bkn,bmn");
      case "batch_matmul_transpose_b" -> operands("bmk,bnk,bmn");
      default -> ShapeRelation.NONE;
    };
  }

  private static ShapeRelation operands(String terms) {
    return Equalities.of(terms + "->*").relation();
  }
}
