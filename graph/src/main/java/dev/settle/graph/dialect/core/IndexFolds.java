package dev.settle.graph.dialect.core;

import dev.settle.graph.Op;
import dev.settle.graph.fold.Comparison;
import dev.settle.graph.fold.Fold;
import dev.settle.graph.fold.Folds;
import dev.settle.graph.fold.IntegerOp;
import dev.settle.graph.fold.ShapeFolds;
import dev.settle.lattice.Interval;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** What the ops of {@code index} compute, on indices of 64 bits. */
final class IndexFolds {
  /** In the order of {@link Comparison#ofPredicate}. */
  private static final List<String> PREDICATES =
      List.of("eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge");

  private static final Pattern LAST_WORD = Pattern.compile("(\\w+)\\s*>$");

  private IndexFolds() {}

  static Optional<Fold> of(String opName) {
    Fold fold =
        switch (opName) {
          case "index.constant", "index.bool.constant" -> Folds.LITERAL;
          case "index.casts" -> Folds.SIGNED_CAST;
          case "index.castu" -> Folds.UNSIGNED_CAST;
          case "index.cmp" -> Folds.comparison(IndexFolds::predicate);
          // The target decides, and MLIR's have one of these widths.
          case "index.sizeof" -> ShapeFolds.bounded(size -> new Interval(Integer.SIZE, Long.SIZE));
          case "index.add" -> Folds.integer(IntegerOp.ADD);
          case "index.sub" -> Folds.integer(IntegerOp.SUBTRACT);
          case "index.mul" -> Folds.integer(IntegerOp.MULTIPLY);
          case "index.divs" -> Folds.integer(IntegerOp.DIVIDE_SIGNED);
          case "index.divu" -> Folds.integer(IntegerOp.DIVIDE_UNSIGNED);
          case "index.ceildivs" -> Folds.integer(IntegerOp.CEIL_DIVIDE_SIGNED);
          case "index.ceildivu" -> Folds.integer(IntegerOp.CEIL_DIVIDE_UNSIGNED);
          case "index.floordivs" -> Folds.integer(IntegerOp.FLOOR_DIVIDE_SIGNED);
          case "index.rems" -> Folds.integer(IntegerOp.REMAINDER_SIGNED);
          case "index.remu" -> Folds.integer(IntegerOp.REMAINDER_UNSIGNED);
          case "index.maxs" -> Folds.integer(IntegerOp.MAX_SIGNED);
          case "index.maxu" -> Folds.integer(IntegerOp.MAX_UNSIGNED);
          case "index.mins" -> Folds.integer(IntegerOp.MIN_SIGNED);
          case "index.minu" -> Folds.integer(IntegerOp.MIN_UNSIGNED);
          case "index.shl" -> Folds.integer(IntegerOp.SHIFT_LEFT);
          case "index.shrs" -> Folds.integer(IntegerOp.SHIFT_RIGHT_SIGNED);
          case "index.shru" -> Folds.integer(IntegerOp.SHIFT_RIGHT_UNSIGNED);
          case "index.and" -> Folds.integer(IntegerOp.AND);
          case "index.or" -> Folds.integer(IntegerOp.OR);
          case "index.xor" -> Folds.integer(IntegerOp.XOR);
          default -> null;
        };
    return Optional.ofNullable(fold);
  }

  /** The attribute is spelled {@code #index<cmp_predicate slt>}. */
  private static Optional<Comparison> predicate(Op op) {
    return op.attributes()
        .get("pred")
        .flatMap(attribute -> LAST_WORD.matcher(attribute.toString()).results().findFirst())
        .flatMap(word -> Comparison.ofPredicate(PREDICATES.indexOf(word.group(1))));
  }
}
