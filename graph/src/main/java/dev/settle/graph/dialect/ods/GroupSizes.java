package dev.settle.graph.dialect.ods;

import dev.settle.graph.Attribute;
import dev.settle.graph.Attributes;
import dev.settle.graph.Op;
import dev.settle.graph.verify.OpRule;
import dev.settle.graph.verify.Segments;
import dev.settle.graph.verify.Violation;
import java.util.List;
import org.eclipse.collections.api.list.primitive.LongList;

/**
 * Divides an op's parts among the groups of its definition. Each method throws a {@link Violation}
 * if they do not fit.
 */
final class GroupSizes {
  static final String SIZED_OPERANDS = "AttrSizedOperandSegments";
  static final String SIZED_RESULTS = "AttrSizedResultSegments";
  static final String RESULTS = "resultSegmentSizes";

  private GroupSizes() {}

  /** Returns the rule that checks the number of each kind of part. */
  static OpRule rule(OpDefinition definition) {
    boolean isFixed =
        areSingle(definition.operands)
            && areSingle(definition.results)
            && definition.regions.isEmpty()
            && definition.successors.isEmpty();
    return op -> {
      // Most ops pass this test, which allocates nothing.
      boolean fits =
          isFixed
              && op.operandCount() == definition.operands.size()
              && op.resultCount() == definition.results.size()
              && op.regions().isEmpty()
              && op.successors().isEmpty();
      if (!fits) {
        check(definition, op);
      }
    };
  }

  private static boolean areSingle(List<Group> groups) {
    for (Group group : groups) {
      if (!group.isSingle()) {
        return false;
      }
    }
    return true;
  }

  private static void check(OpDefinition definition, Op op) {
    int[] sizes = ofOperands(definition, op);
    for (int i = 0; i < sizes.length; i++) {
      String inner = definition.operands.get(i).sizes();
      if (!inner.isEmpty()) {
        listed(op, op.attributes(), inner, sizes[i], "operand");
      }
    }
    ofResults(definition, op);
    evenly(op, definition.regions, op.regions().size(), "region");
    evenly(op, definition.successors, op.successors().size(), "successor");
  }

  static int[] ofOperands(OpDefinition definition, Op op) {
    return ofOperands(definition, op, op.attributes());
  }

  static int[] ofOperands(OpDefinition definition, Op op, Attributes attributes) {
    if (!definition.has(SIZED_OPERANDS)) {
      return evenly(op, definition.operands, op.operandCount(), "operand");
    }
    String name = spelling(attributes, Segments.OPERANDS, Segments.FORMER_OPERANDS);
    LongList sizes = listed(op, attributes, name, op.operandCount(), "operand");
    return fitted(op, definition.operands, sizes, name);
  }

  static int[] ofResults(OpDefinition definition, Op op) {
    if (!definition.has(SIZED_RESULTS)) {
      return evenly(op, definition.results, op.resultCount(), "result");
    }
    String name = spelling(op.attributes(), RESULTS, "result_segment_sizes");
    LongList sizes = listed(op, op.attributes(), name, op.resultCount(), "result");
    return fitted(op, definition.results, sizes, name);
  }

  /** MLIR still reads the name that the attribute had until release 17. */
  private static String spelling(Attributes attributes, String name, String former) {
    return !attributes.has(name) && attributes.has(former) ? former : name;
  }

  /** Returns the sizes in an attribute, which must add up to {@code total}. */
  static LongList listed(Op op, Attributes attributes, String name, int total, String noun) {
    if (!(attributes.get(name).orElse(null) instanceof Attribute.IntArray array)) {
      throw new Violation(op, "needs an array of sizes as its '" + name + "'");
    }
    LongList sizes = array.values();
    if (sizes.sum() != total || (sizes.notEmpty() && (sizes.min() < 0 || sizes.max() > total))) {
      throw new Violation(op, "has " + counted(total, noun) + ", which '" + name + "' contradicts");
    }
    return sizes;
  }

  private static int[] fitted(Op op, List<Group> groups, LongList listed, String name) {
    if (listed.size() != groups.size()) {
      throw new Violation(op, "needs " + counted(groups.size(), "size") + " in '" + name + "'");
    }
    int[] sizes = new int[groups.size()];
    for (int i = 0; i < sizes.length; i++) {
      sizes[i] = (int) listed.get(i);
      if (!fits(groups.get(i), sizes[i])) {
        throw new Violation(
            op, "cannot have " + sizes[i] + " values as its '" + groups.get(i).name() + "'");
      }
    }
    return sizes;
  }

  static boolean fits(Group group, int size) {
    return switch (group.arity()) {
      case ONE -> size == 1;
      case OPTIONAL -> size <= 1;
      case VARIADIC -> true;
    };
  }

  /** With no attribute to say otherwise, all the groups that can vary have the same size. */
  static int[] evenly(Op op, List<Group> groups, int total, String noun) {
    int single = 0;
    for (int i = 0; i < groups.size(); i++) {
      single += groups.get(i).isSingle() ? 1 : 0;
    }
    int varying = groups.size() - single;
    if (total < single || (varying == 0 && total > single)) {
      String bound = varying == 0 ? "" : "at least ";
      throw new Violation(op, "needs " + bound + counted(single, noun) + ", but has " + total);
    }
    int[] sizes = new int[groups.size()];
    for (int i = 0; i < sizes.length; i++) {
      sizes[i] = groups.get(i).isSingle() ? 1 : (total - single) / varying;
      if (!fits(groups.get(i), sizes[i]) || (varying > 1 && (total - single) % varying != 0)) {
        throw new Violation(op, "cannot have " + counted(total, noun));
      }
    }
    return sizes;
  }

  private static String counted(int count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }
}
