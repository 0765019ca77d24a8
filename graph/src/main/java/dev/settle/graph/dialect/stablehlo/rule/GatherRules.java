package dev.settle.graph.dialect.stablehlo.rule;

import static dev.settle.graph.dialect.stablehlo.rule.Dims.contains;
import static dev.settle.graph.dialect.stablehlo.rule.Dims.size;
import static dev.settle.graph.sharding.FactorKind.NEED_REPLICATION;
import static dev.settle.graph.sharding.FactorKind.PLAIN;
import static dev.settle.graph.sharding.FactorKind.REDUCTION;
import static dev.settle.graph.sharding.RuleBuilder.ABSENT;
import static dev.settle.graph.sharding.RuleBuilder.shape;

import dev.settle.graph.Op;
import dev.settle.graph.Types;
import dev.settle.graph.Value;
import dev.settle.graph.dialect.stablehlo.shape.DimensionNumbers;
import dev.settle.graph.sharding.Factor;
import dev.settle.graph.sharding.FactorKind;
import dev.settle.graph.sharding.RuleBuilder;
import dev.settle.graph.sharding.ShardingRule;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/**
 * The rules of gather and scatter. Both relate a table, some indices into it, and the slices that
 * are read from it or written to it.
 */
final class GatherRules {
  private static final Set<String> COMBINERS =
      Set.of("stablehlo.add", "stablehlo.multiply", "stablehlo.maximum", "stablehlo.minimum");
  private static final Set<String> LOGICAL_COMBINERS = Set.of("stablehlo.and", "stablehlo.or");

  private final Op op;
  private final boolean writes;
  private final int tables;
  private final long[] table;
  private final long[] indices;
  private final long[] slices;
  private final int[] offsets;
  private final int[] collapsed;
  private final int[] tableBatch;
  private final int[] indexBatch;
  private final int indexVector;
  private final RuleBuilder rule;

  private GatherRules(Op op, boolean writes) {
    this.op = op;
    this.writes = writes;
    tables = op.resultCount();
    table = shape(op.operand(0));
    indices = shape(op.operand(tables));
    slices = shape(writes ? op.operand(tables + 1) : op.result(0));
    DimensionNumbers numbers =
        DimensionNumbers.of(op, writes ? "scatter_dimension_numbers" : "dimension_numbers");
    offsets = field(numbers, "offset_dims", "update_window_dims");
    collapsed = field(numbers, "collapsed_slice_dims", "inserted_window_dims");
    tableBatch = field(numbers, "operand_batching_dims", "input_batching_dims");
    indexBatch = field(numbers, "start_indices_batching_dims", "scatter_indices_batching_dims");
    indexVector = Dims.narrow(numbers.axis("index_vector_dim"));
    Dims.require(tableBatch.length == indexBatch.length, "its batch dimensions do not pair up");
    rule = new RuleBuilder(op);
  }

  private int[] field(DimensionNumbers numbers, String ofGather, String ofScatter) {
    return Dims.narrow(numbers.axes(writes ? ofScatter : ofGather));
  }

  static ShardingRule gather(Op op) {
    return new GatherRules(op, false).build();
  }

  static ShardingRule scatter(Op op) {
    Dims.require(
        op.resultCount() > 0 && op.operandCount() == 2 * op.resultCount() + 1,
        "it needs indices, and an input and an update for each result");
    return new GatherRules(op, true).build();
  }

  private ShardingRule build() {
    int inTable = 0;
    int inIndices = 0;
    for (int inSlices = 0; inSlices < slices.length; inSlices++) {
      if (contains(offsets, inSlices)) {
        while (contains(collapsed, inTable) || contains(tableBatch, inTable)) {
          inTable++;
        }
        addOffset(inTable++, inSlices);
      } else {
        if (inIndices == indexVector) {
          inIndices++;
        }
        addBatch(inIndices++, inSlices);
      }
    }
    for (int d : collapsed) {
      FactorKind read = size(table, d) == 1 ? NEED_REPLICATION : REDUCTION;
      add(Factor.of(table[d], writes ? PLAIN : read), d, ABSENT, ABSENT);
    }
    if (indexVector < indices.length) {
      add(Factor.of(size(indices, indexVector), NEED_REPLICATION), ABSENT, indexVector, ABSENT);
    }
    return rule.build();
  }

  private void addOffset(int inTable, int inSlices) {
    long whole = size(table, inTable);
    long part = slices[inSlices];
    if (whole == part) {
      add(Factor.plain(whole), inTable, ABSENT, inSlices);
    } else if (writes || part == 1) {
      // One device holds the element that a gather reads, so a sum finds it.
      add(Factor.of(whole, writes ? NEED_REPLICATION : REDUCTION), inTable, ABSENT, ABSENT);
      add(Factor.of(part, NEED_REPLICATION), ABSENT, ABSENT, inSlices);
    } else {
      add(Factor.blocked(whole), inTable, ABSENT, inSlices);
    }
  }

  private void addBatch(int inIndices, int inSlices) {
    int pair = Dims.indexOf(indexBatch, inIndices);
    FactorKind kind = PLAIN;
    if (writes && pair < 0) {
      kind = combinesInAnyOrder() ? REDUCTION : NEED_REPLICATION;
    }
    add(
        Factor.of(slices[inSlices], kind),
        pair < 0 ? ABSENT : tableBatch[pair],
        inIndices,
        inSlices);
  }

  private void add(Factor factor, int inTable, int inIndices, int inSlices) {
    int[] place = Dims.nowhere(op);
    Arrays.fill(place, inTable);
    place[tables] = inIndices;
    Arrays.fill(place, tables + 1, 2 * tables + 1, inSlices);
    rule.add(factor, place);
  }

  /** Returns whether a scatter applies one associative op to each element and its update. */
  private boolean combinesInAnyOrder() {
    List<Op> exits = op.region(0).exits();
    List<Value> arguments = op.regionArguments();
    if (exits.size() != 1
        || exits.get(0).operandCount() != tables
        || arguments.size() != 2 * tables) {
      return false;
    }
    String first = null;
    for (int i = 0; i < tables; i++) {
      Op combiner = exits.get(0).operand(i).definingOp().orElse(null);
      if (combiner == null
          || !isAssociative(combiner)
          || (first != null && !combiner.is(first))
          || !combiner
              .operands()
              .containsAll(List.of(arguments.get(i), arguments.get(tables + i)))) {
        return false;
      }
      first = combiner.name();
    }
    return true;
  }

  private static boolean isAssociative(Op op) {
    return COMBINERS.contains(op.name())
        || (LOGICAL_COMBINERS.contains(op.name())
            && op.result(0).type().element().equals(Types.I1));
  }
}
