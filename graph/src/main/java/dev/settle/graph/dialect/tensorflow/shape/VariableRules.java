package dev.settle.graph.dialect.tensorflow.shape;

import static dev.settle.lattice.shape.PartialShape.UNKNOWN;

import dev.settle.graph.shape.ShapeQuery;
import dev.settle.graph.shape.ShapeRules;
import dev.settle.lattice.shape.PartialShape;
import dev.settle.lattice.shape.ShapeMismatch;
import dev.settle.lattice.shape.TensorFact;

/** Variables and lookup tables. A resource variable's shape is the content of its handle. */
final class VariableRules {
  private VariableRules() {}

  static void addTo(RuleTable rules) {
    rules.fact(op -> ListRules.handle(TensorFact.of(declared(op)), UNKNOWN), "VarHandleOp");
    rules.shape(VariableRules::declared, "VariableV2 TemporaryVariable");
    // The oldest variables write an unknown shape as that of a scalar.
    rules.shape(op -> declared(op).rank() == 0 ? PartialShape.UNRANKED : declared(op), "Variable");
    rules.fact(VariableRules::read, "ReadVariableOp");
    rules.fact(op -> IndexRules.sizesOf(read(op).shape()), "VariableShape");
    rules.equation("*,...->...", "Assign");
    rules.equation("...,...->...", "AssignAdd AssignSub");
    rules.equation(
        "...->...",
        """
        DestroyTemporaryVariable ScatterUpdate ScatterAdd ScatterSub ScatterMul ScatterDiv
        ScatterMin ScatterMax ScatterNdUpdate ScatterNdAdd ScatterNdSub StridedSliceAssign
        ApplyAdadelta ApplyAdagrad ApplyAdagradV2 ApplyAdagradDA ApplyAdam ApplyAdaMax
        ApplyCenteredRMSProp ApplyFtrl ApplyFtrlV2 ApplyGradientDescent ApplyMomentum
        ApplyProximalAdagrad ApplyProximalGradientDescent ApplyRMSProp SparseApplyAdadelta
        SparseApplyAdagrad SparseApplyAdagradV2 SparseApplyCenteredRMSProp SparseApplyFtrl
        SparseApplyFtrlV2 SparseApplyMomentum SparseApplyProximalAdagrad SparseApplyRMSProp
        """);
    rules.equation(
        "->",
        """
        VarIsInitializedOp IsVariableInitialized CountUpTo ResourceCountUpTo LookupTableSize
        LookupTableSizeV2
        """);
    rules.fact(
        op -> table(PartialShape.SCALAR),
        """
        HashTableV2 AnonymousHashTable MutableHashTableV2 AnonymousMutableHashTable
        """);
    rules.fact(
        op -> table(ShapeAttributes.get(op.op(), "value_shape")), "MutableHashTableOfTensorsV2");
    rules.shape(
        op -> op.shape(1).concat(read(op).shape()).unify(startingWithKeys(op)),
        "LookupTableFindV2");
  }

  /** Returns the fact of what the handle in the first operand holds. */
  static TensorFact read(ShapeQuery op) {
    TensorFact content = op.fact(0).content();
    ShapeMismatch.unless(!content.isNone());
    return content;
  }

  /**
   * Returns the shape of a lookup as far as its keys, the second operand, give it. That helps where
   * a graph only captures the handle, and the result declares the shape of a row.
   */
  static PartialShape startingWithKeys(ShapeQuery op) {
    PartialShape keys = op.shape(1);
    return keys.concat(JoinRules.rowsAfter(ShapeRules.declared(op.resultType()), keys));
  }

  private static PartialShape declared(ShapeQuery op) {
    return ShapeAttributes.get(op.op(), "shape");
  }

  /** A table's content is the value of one key. */
  private static TensorFact table(PartialShape value) {
    return ListRules.handle(TensorFact.of(value), UNKNOWN);
  }
}
