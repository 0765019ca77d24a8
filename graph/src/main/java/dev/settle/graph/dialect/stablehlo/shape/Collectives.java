package dev.settle.graph.dialect.stablehlo.shape;

import static dev.settle.graph.shape.Dimensions.RESULT;
import static dev.settle.lattice.shape.PartialShape.UNKNOWN;

import dev.settle.graph.Attribute;
import dev.settle.graph.Op;
import dev.settle.graph.shape.Dimensions;
import dev.settle.graph.shape.Relations;
import dev.settle.graph.shape.ShapeRules;
import java.util.regex.Pattern;

/** The ops that gather or scatter an axis among the devices of a group. */
final class Collectives {
  private static final Pattern OPEN_CHANNEL = Pattern.compile("handle\\s*=\\s*[1-9]");

  private Collectives() {}

  static void allGather(Dimensions op) {
    long axis = op.query().integer("all_gather_dim", 0);
    for (int i = 0; i < op.resultCount(); i++) {
      op.sameExcept(i, Dimensions.result(i), axis);
      op.linear(Dimensions.result(i), axis, i, axis, groupSize(op), 0);
    }
  }

  static void reduceScatter(Dimensions op) {
    long axis = op.query().integer("scatter_dimension", 0);
    op.sameExcept(0, RESULT, axis);
    op.linear(0, axis, RESULT, axis, groupSize(op), 0);
  }

  static void allToAll(Dimensions op) {
    long split = op.query().integer("split_dimension", 0);
    long joined = op.query().integer("concat_dimension", 0);
    long count = op.query().integer("split_count", UNKNOWN);
    if (split == joined) {
      Relations.pairwise(op);
      return;
    }
    for (int i = 0; i < op.resultCount(); i++) {
      op.sameExcept(i, Dimensions.result(i), split, joined);
      op.linear(i, split, Dimensions.result(i), split, count, 0);
      op.linear(Dimensions.result(i), joined, i, joined, count, 0);
    }
  }

  /** With a channel but no global ids, a group also spans partitions, whose number is not given. */
  private static long groupSize(Dimensions op) {
    Op self = op.query().op();
    boolean hasChannel =
        OPEN_CHANNEL.matcher(DimensionNumbers.of(op, "channel_handle").text()).find();
    if (hasChannel && !self.attributes().has("use_global_device_ids")) {
      return UNKNOWN;
    }
    return self.attributes()
        .get("replica_groups", Attribute.Dense.class)
        .map(groups -> ShapeRules.declared(groups.type()))
        .filter(groups -> groups.rank() == 2 && groups.elementCount() > 0)
        .map(groups -> groups.size(1))
        .orElse(UNKNOWN);
  }
}
