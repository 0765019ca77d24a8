package dev.settle.sharding.cost.indexed;

import dev.settle.graph.sharding.Geometry.Indexing;
import dev.settle.lattice.sharding.Axis;
import dev.settle.sharding.cost.indexed.Split.Kind;
import dev.settle.sharding.cost.layout.Layout;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds the ways to split one gather or scatter, by the roles of its dimensions. */
final class Splits {
  private final int[] operandBatch;
  private final int[] indicesBatch;
  private final int[] rows;

  /** The dimensions of the operand that slices cover in full, and the same ones in the slices. */
  private final int[] operandWindow;

  private final int[] slicesWindow;

  /** The dimensions that only list indices. */
  private final int[] listing;

  /** For each dimension of the slices, the one of the indices that it stands for, or -1. */
  private final int[] slicesFromIndices;

  private final int[] slicesFromOperand;
  private final int[] indicesFromSlices;
  private final int vector;

  Splits(Indexing indexing, Operands op) {
    vector = indexing.vectorDimension();
    operandBatch = indexing.operandBatch().toArray();
    indicesBatch = indexing.indicesBatch().toArray();
    rows = indexing.indexed().select(d -> indexing.sliceSizes().get(d) == 1).toArray();
    slicesFromOperand = unmapped(op.slices().rank());
    indexing
        .operandWindow()
        .forEachWithIndex(
            (d, i) -> {
              if (indexing.sliceSizes().get(d) == op.operand().size(d)) {
                slicesFromOperand[indexing.slicesWindow().get(i)] = d;
              }
            });
    slicesWindow = IntStream.range(0, op.slices().rank()).filter(this::isWindow).toArray();
    operandWindow = Arrays.stream(slicesFromOperand).filter(d -> d >= 0).toArray();
    int[] outer = IntStream.range(0, op.indices().rank()).filter(d -> d != vector).toArray();
    listing = Arrays.stream(outer).filter(d -> !indexing.indicesBatch().contains(d)).toArray();
    slicesFromIndices = unmapped(op.slices().rank());
    indicesFromSlices = unmapped(op.indices().rank());
    int next = 0;
    for (int d = 0; d < op.slices().rank(); d++) {
      if (!indexing.slicesWindow().contains(d)) {
        slicesFromIndices[d] = outer[next];
        indicesFromSlices[outer[next++]] = d;
      }
    }
  }

  /** Returns the dimensions of the operand along which a split of kind ROWS divides it. */
  int[] rows() {
    return rows.clone();
  }

  /** Returns the dimensions of the indices along which a split of kind INDICES divides them. */
  int[] listing() {
    return listing.clone();
  }

  /** Returns the layout of indices that matches one of slices. */
  Layout indicesFor(Layout slices) {
    return slices.project(indicesFromSlices);
  }

  /** Returns the split of a kind, unless the dimensions of that kind are whole. */
  Optional<Split> find(Kind kind, Operands op) {
    Layout operand = op.operand().layout();
    Layout indices = op.indices().layout();
    Layout slices = op.slices().layout();
    Optional<Split> split =
        switch (kind) {
          case BATCH -> byBatch(operand, indices);
          case WINDOW -> Optional.of(byWindow(operand, indices, slices));
          case ROWS -> Optional.of(byRows(operand, indices, slices));
          case INDICES -> Optional.of(byIndices(operand, indices, slices));
        };
    return split.filter(found -> !found.group().isEmpty());
  }

  private Optional<Split> byBatch(Layout operand, Layout indices) {
    if (indices.isReplicated()) {
      return Optional.of(
          inStep(operand, Regrouping.like(indices, indicesBatch, operand, operandBatch)));
    }
    if (operand.isReplicated()) {
      return Optional.of(
          inStep(Regrouping.like(operand, operandBatch, indices, indicesBatch), indices));
    }
    Optional<Layout> leader =
        indices.shards(indicesBatch) < operand.shards(operandBatch)
            ? Regrouping.matching(indices, indicesBatch, operand, operandBatch)
            : Optional.of(indices);
    return leader.flatMap(
        led ->
            Regrouping.matching(operand, operandBatch, led, indicesBatch)
                .map(follower -> inStep(follower, led)));
  }

  private Split inStep(Layout operand, Layout indices) {
    Layout slices =
        Regrouping.merged(indices.project(slicesFromIndices), operand.project(slicesFromOperand));
    return new Split(Kind.BATCH, indices.parts(indicesBatch), operand, indices, slices);
  }

  private Split byWindow(Layout operand, Layout indices, Layout wanted) {
    List<Axis> group = operand.parts(operandWindow);
    Layout slices = Regrouping.merged(operand.project(slicesFromOperand), wanted);
    Layout copied = Regrouping.copiedAlong(group, slices, indices, indicesByPriority());
    return new Split(Kind.WINDOW, group, operand, copied, slices);
  }

  private Split byRows(Layout operand, Layout given, Layout wanted) {
    List<Axis> group = operand.parts(rows);
    Layout indices = Regrouping.copiedAlong(group, operand, given, indicesByPriority());
    Layout slices = Regrouping.copiedAlong(group, operand, wanted, slicesByPriority());
    if (slices.isReplicated() && !indices.isReplicated()) {
      Layout offered = given.project(slicesFromIndices);
      slices = Regrouping.copiedAlong(group, operand, offered, slicesByPriority());
    } else if (indices.isReplicated() && !slices.isReplicated()) {
      indices = Regrouping.copiedAlong(group, operand, indicesFor(wanted), indicesByPriority());
    }
    return new Split(Kind.ROWS, group, operand, indices, slices);
  }

  private Split byIndices(Layout operand, Layout given, Layout wanted) {
    Layout indices = Regrouping.merged(given, indicesFor(wanted).replicate(indicesBatch));
    List<Axis> group = indices.parts(listing);
    Layout slices =
        Regrouping.merged(indices.replicate(indicesBatch).project(slicesFromIndices), wanted);
    Layout copied = Regrouping.copiedAlong(group, slices, operand, concat(rows, operandWindow));
    return new Split(Kind.INDICES, group, copied, indices, slices);
  }

  /** The dimensions that give up their shards first come first. */
  private int[] indicesByPriority() {
    int[] components = vector < indicesFromSlices.length ? new int[] {vector} : new int[0];
    return concat(components, concat(listing, indicesBatch));
  }

  private int[] slicesByPriority() {
    IntStream others = IntStream.range(0, slicesFromOperand.length).filter(d -> !isWindow(d));
    return concat(others.toArray(), slicesWindow);
  }

  private boolean isWindow(int dimensionOfSlices) {
    return slicesFromOperand[dimensionOfSlices] >= 0;
  }

  private static int[] concat(int[] first, int[] second) {
    return IntStream.concat(Arrays.stream(first), Arrays.stream(second)).toArray();
  }

  private static int[] unmapped(int rank) {
    int[] sources = new int[rank];
    Arrays.fill(sources, -1);
    return sources;
  }
}
