package dev.settle.graph.dialect.tensorflow.shape;

import dev.settle.graph.shape.Equalities;
import dev.settle.graph.shape.ShapeQuery;
import dev.settle.graph.shape.ShapeRule;
import dev.settle.lattice.shape.PartialShape;
import dev.settle.lattice.shape.Sizes;
import java.util.ArrayList;
import java.util.List;

/** Matrix products, decompositions and Fourier transforms. */
final class MatrixRules {
  private MatrixRules() {}

  static void addTo(RuleTable rules) {
    rules.fact(product("", "transpose_a", "transpose_b"), "MatMul SparseMatMul _FusedMatMul");
    rules.fact(product("...", "adj_x", "adj_y"), "BatchMatMul BatchMatMulV2 BatchMatMulV3");
    rules.fact(
        ShapeRule.choosing(op -> Equalities.einsum(op.text("equation", ""))), "Einsum XlaEinsum");
    rules.shape(MatrixRules::sparseProduct, "SparseTensorDenseMatMul");
    rules.equation(
        "...->...",
        """
        Cholesky MatrixInverse MatrixSquareRoot MatrixBandPart MatrixSetDiag MatrixSetDiagV2
        MatrixSetDiagV3 FFT FFT2D FFT3D IFFT IFFT2D IFFT3D
        """);
    rules.equation("...nn->...", "MatrixDeterminant");
    rules.equation("...nn->...,...", "LogMatrixDeterminant");
    rules.fact(Equalities.broadcasting("...nn,...nk->...nk"), "MatrixSolve MatrixTriangularSolve");
    rules.equation("...n->...nn", "MatrixDiag");
    rules.shape(op -> op.shape(0).concat(op.shape(0)), "Diag");
    rules.shape(op -> op.shape(0).first(op.shape(0).rank() / 2), "DiagPart");
    rules.shape(op -> diagonal(op.shape(0)), "MatrixDiagPart");
    rules.shape(
        op -> op.value(1) == 0 ? diagonal(op.shape(0)) : PartialShape.UNRANKED,
        "MatrixDiagPartV2 MatrixDiagPartV3");
    rules.shape(MatrixRules::fromDiagonal, "MatrixDiagV2 MatrixDiagV3");
    rules.shape(MatrixRules::qr, "Qr");
    rules.shape(MatrixRules::singularValues, "Svd");
    rules.shape(
        op -> op.output() == 0 ? op.shape(0).without(-1) : eigenvectors(op), "SelfAdjointEigV2");
    rules.shape(op -> halved(transformed(op)), "RFFT RFFT2D RFFT3D");
    rules.shape(MatrixRules::transformed, "IRFFT IRFFT2D IRFFT3D");
  }

  private static ShapeRule product(String batch, String transposesLeft, String transposesRight) {
    List<ShapeRule> byFlags = new ArrayList<>();
    for (String left : List.of("ij", "ji")) {
      for (String right : List.of("jk", "kj")) {
        byFlags.add(
            Equalities.broadcasting(batch + left + "," + batch + right + "->" + batch + "ik"));
      }
    }
    return ShapeRule.choosing(
        op ->
            byFlags.get(
                (op.isTrue(transposesLeft) ? 2 : 0) + (op.isTrue(transposesRight) ? 1 : 0)));
  }

  private static PartialShape sparseProduct(ShapeQuery op) {
    return PartialShape.of(
        op.listedShape(2).size(op.isTrue("adjoint_a") ? 1 : 0),
        op.shape(3).size(op.isTrue("adjoint_b") ? 0 : 1));
  }

  private static long shorterSide(PartialShape matrices) {
    return Sizes.apply(Math::min, matrices.size(-2), matrices.size(-1));
  }

  private static PartialShape diagonal(PartialShape matrices) {
    return matrices.without(-1).with(-1, shorterSide(matrices));
  }

  /** Knows only the main diagonal. A side that is given as -1 is as long as that. */
  private static PartialShape fromDiagonal(ShapeQuery op) {
    if (op.value(1) != 0) {
      return PartialShape.UNRANKED;
    }
    long length = op.shape(0).size(-1);
    long rows = op.value(2) == -1 ? length : op.value(2);
    long columns = op.value(3) == -1 ? length : op.value(3);
    return op.shape(0).with(-1, rows).inserting(-1, columns);
  }

  private static PartialShape singularValues(ShapeQuery op) {
    PartialShape input = op.shape(0);
    if (op.output() == 0) {
      return diagonal(input);
    }
    if (op.isFalse("compute_uv")) {
      return PartialShape.UNRANKED;
    }
    long side = input.size(op.output() == 1 ? -2 : -1);
    return input.with(-2, side).with(-1, op.isTrue("full_matrices") ? side : shorterSide(input));
  }

  private static PartialShape eigenvectors(ShapeQuery op) {
    return op.isFalse("compute_v") ? PartialShape.UNRANKED : op.shape(0);
  }

  /** The second operand lists the lengths of the last axes. */
  private static PartialShape transformed(ShapeQuery op) {
    PartialShape input = op.shape(0);
    PartialShape lengths = op.listedShape(1);
    return lengths.hasRank()
        ? input.first(input.rank() - lengths.rank()).concat(lengths)
        : PartialShape.ofRank(input.rank());
  }

  /** The spectrum of a real signal is symmetric, so only its first half is given. */
  private static PartialShape halved(PartialShape spectrum) {
    return spectrum.with(-1, Sizes.add(Sizes.divide(spectrum.size(-1), 2), 1));
  }

  private static PartialShape qr(ShapeQuery op) {
    PartialShape input = op.shape(0);
    long inner = op.isTrue("full_matrices") ? input.size(-2) : shorterSide(input);
    return input.with(op.output() == 0 ? -1 : -2, inner);
  }
}
