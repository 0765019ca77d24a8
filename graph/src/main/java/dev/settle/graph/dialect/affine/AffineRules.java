package dev.settle.graph.dialect.affine;

import static dev.settle.graph.verify.Checks.number;
import static dev.settle.graph.verify.Checks.types;
import static dev.settle.graph.verify.Count.ANY;
import static dev.settle.graph.verify.Count.NONE;
import static dev.settle.graph.verify.Count.ONE;
import static dev.settle.graph.verify.Count.TWO;
import static dev.settle.graph.verify.Count.atLeast;

import dev.settle.graph.Attribute;
import dev.settle.graph.Op;
import dev.settle.graph.ShapedType;
import dev.settle.graph.Types;
import dev.settle.graph.Value;
import dev.settle.graph.dialect.memref.MemrefRules;
import dev.settle.graph.dialect.scf.ScfRules;
import dev.settle.graph.verify.Checks;
import dev.settle.graph.verify.OpRule;
import dev.settle.graph.verify.Shape;
import dev.settle.graph.verify.Violation;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** What the flows, folds and forms of {@code affine} take for granted. */
final class AffineRules {
  private static final String YIELD = MapSyntax.YIELD;

  private AffineRules() {}

  static Optional<OpRule> of(String opName) {
    OpRule rule =
        switch (opName) {
          case "affine.apply", "affine.min", "affine.max" ->
              Shape.of(ANY, ONE).and(AffineRules::apply);
          case "affine.load", "affine.vector_load" ->
              Shape.of(atLeast(1), ONE).and(AffineRules::loadOrStore);
          case "affine.store", "affine.vector_store" ->
              Shape.of(atLeast(2), NONE).and(AffineRules::loadOrStore);
          case "affine.prefetch" ->
              Shape.of(atLeast(1), NONE).and(op -> takesTheRest(AppliedMap.subscripts(op)));
          case "affine.dma_start" -> Shape.of(atLeast(4), NONE).and(AffineRules::dmaStart);
          case "affine.dma_wait" -> Shape.of(atLeast(2), NONE).and(AffineRules::dmaWait);
          case "affine.if" -> Shape.of(ANY, ANY).regions(TWO).and(AffineRules::ifThenElse);
          case "affine.for" ->
              Shape.of(ANY, ANY).regions(ONE).endingWith(YIELD).and(AffineRules::forLoop);
          case "affine.parallel" ->
              Shape.of(ANY, ANY).regions(ONE).endingWith(YIELD).and(AffineRules::parallel);
          case "affine.linearize_index" ->
              Shape.of(atLeast(1), ONE)
                  .and(op -> basis(op, op.operandCount() - AffineFolds.dynamicSizes(op)));
          case "affine.delinearize_index" ->
              Shape.of(atLeast(1), atLeast(1)).and(AffineRules::delinearize);
          default -> null;
        };
    return Optional.ofNullable(rule);
  }

  private static void takesTheRest(AppliedMap map) {
    number(map.op(), "operands", map.op().operandCount(), map.end());
    ScfRules.indices(map.op(), "map's operands", map.operands());
  }

  private static void apply(Op op) {
    AppliedMap map = AppliedMap.of(op, AppliedMap.MAP, 0);
    takesTheRest(map);
    ScfRules.indices(op, "results", op.results());
    if (op.is("affine.apply")) {
      number(op, "results in its map", map.results().size(), 1);
    }
    hasResults(map);
  }

  private static void hasResults(AppliedMap map) {
    if (map.results().isEmpty()) {
      throw new Violation(map.op(), "has a map with no results");
    }
  }

  private static void loadOrStore(Op op) {
    AppliedMap subscripts = AppliedMap.subscripts(op);
    takesTheRest(subscripts);
    ShapedType memref = MemrefRules.memref(op, subscripts.start() - 1);
    number(op, "subscripts", subscripts.results().size(), memref.rank());
    if (!AccessSyntax.isOfVector(op.name())) {
      Value element = op.resultCount() == 0 ? op.operand(0) : op.result(0);
      Checks.type(op, "its element", element.type(), memref.element());
    }
  }

  /** A number of elements follows the tag, and may be followed by a stride and its length. */
  private static void dmaStart(Op op) {
    AppliedMap source = AppliedMap.of(op, AccessSyntax.SOURCE_MAP, 1);
    AppliedMap target = AppliedMap.of(op, AccessSyntax.TARGET_MAP, source.end() + 1);
    int unstrided = AppliedMap.of(op, AccessSyntax.TAG_MAP, target.end() + 1).end() + 1;
    if (op.operandCount() != unstrided + 2) {
      number(op, "operands", op.operandCount(), unstrided);
    }
  }

  private static void dmaWait(Op op) {
    number(op, "operands", op.operandCount(), AppliedMap.of(op, AccessSyntax.TAG_MAP, 1).end() + 1);
  }

  private static void ifThenElse(Op op) {
    takesTheRest(AppliedMap.constraints(op));
    ScfRules.thenAndElse(op, YIELD);
  }

  private static void forLoop(Op op) {
    LoopBounds bounds = LoopBounds.ofFor(op);
    hasResults(bounds.lower());
    hasResults(bounds.upper());
    int tested = bounds.upper().end();
    number(op, "operands", op.operandCount(), tested + op.resultCount());
    ScfRules.segments(
        op, bounds.lower().end(), bounds.upper().map().inputCount(), op.resultCount());
    ScfRules.indices(op, "bounds", op.operands().subList(0, tested));
    ScfRules.carries(op, tested, Types.INDEX, YIELD);
  }

  private static void parallel(Op op) {
    int rank = LoopBounds.of(op).size();
    AppliedMap lower = AppliedMap.of(op, LoopBounds.LOWER_MAP, 0);
    number(
        op,
        "operands",
        op.operandCount(),
        AppliedMap.of(op, LoopBounds.UPPER_MAP, lower.end()).end());
    ScfRules.indices(op, "bounds", op.operands());
    List<Value> counters = op.region(0).entry().arguments();
    types(op, "block arguments", types(counters, 0), Collections.nCopies(rank, Types.INDEX));
    Attribute.Array reductions =
        Checks.attribute(op, ParallelSyntax.REDUCTIONS, Attribute.Array.class);
    number(op, "reductions", reductions.elements().size(), op.resultCount());
    for (Attribute reduction : reductions.elements()) {
      ParallelSyntax.kind(op, reduction);
    }
    Op exit = Checks.exit(op, 0, YIELD);
    types(exit, "yielded values", types(exit.operands(), 0), types(op.results(), 0));
  }

  private static void delinearize(Op op) {
    number(op, "operands", op.operandCount(), 1 + AffineFolds.dynamicSizes(op));
    basis(op, op.resultCount());
  }

  private static void basis(Op op, int indices) {
    int sizes = AffineFolds.sizes(op).size();
    if (indices < 1 || (sizes != indices && sizes != indices - 1)) {
      throw new Violation(op, "has a basis of " + sizes + " sizes for " + indices + " indices");
    }
  }
}
