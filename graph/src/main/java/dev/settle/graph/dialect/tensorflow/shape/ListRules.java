package dev.settle.graph.dialect.tensorflow.shape;

import static dev.settle.lattice.shape.PartialShape.UNKNOWN;

import dev.settle.graph.shape.ShapeQuery;
import dev.settle.lattice.shape.PartialShape;
import dev.settle.lattice.shape.ShapeMismatch;
import dev.settle.lattice.shape.Sizes;
import dev.settle.lattice.shape.TensorFact;
import java.util.Arrays;

/**
 * The lists in which loops keep a tensor for each iteration, and the optionals in which branches
 * keep one for a gradient. The content of each is the join of all that is written to it.
 *
 * <p>A {@code TensorArray} is changed in place, but each op on it takes and gives a scalar, its
 * flow, which stands for the array's state. That scalar carries the content.
 */
final class ListRules {
  private ListRules() {}

  static void addTo(RuleTable rules) {
    rules.fact(op -> handle(unwritten(op, 0), op.value(1)), "TensorListReserve");
    rules.fact(op -> handle(TensorFact.NONE, 0), "EmptyTensorList");
    rules.fact(
        op -> handle(TensorFact.of(op.shape(0).from(1)), op.shape(0).size(0)),
        "TensorListFromTensor");
    rules.fact(
        op -> handle(TensorFact.of(op.shape(0).from(1)), UNKNOWN),
        "TensorListScatter TensorListScatterV2");
    rules.fact(
        op -> written(op.fact(0), op.shape(1).from(1), UNKNOWN),
        "TensorListScatterIntoExistingList");
    rules.fact(ListRules::setItem, "TensorListSetItem");
    rules.fact(ListRules::pushBack, "TensorListPushBack");
    rules.fact(ListRules::popBack, "TensorListPopBack");
    rules.fact(op -> handle(op.fact(0).content(), op.value(1)), "TensorListResize");
    rules.shape(op -> item(op, 2), "TensorListGetItem");
    rules.shape(op -> item(op, 2).inserting(0, op.shape(1, 1).size(0)), "TensorListGather");
    rules.shape(ListRules::stack, "TensorListStack");
    rules.fact(op -> TensorFact.scalar(op.fact(0).length()), "TensorListLength");
    rules.fact(ListRules::elementShape, "TensorListElementShape");
    rules.fact(op -> op.fact(1), "StackPush StackPushV2");

    rules.fact(
        op -> handle(op.count() == 1 ? op.fact(0) : TensorFact.ANY, UNKNOWN), "OptionalFromValue");
    rules.fact(op -> handle(TensorFact.NONE, UNKNOWN), "OptionalNone");
    rules.fact(
        op -> op.fact(0).content().meet(InputRules.listed(op, "output_shapes")),
        "OptionalGetValue");
    rules.equation("->", "OptionalHasValue");

    rules.fact(ListRules::newArray, "TensorArrayV3");
    rules.fact(op -> op.output() == 1 ? op.fact(1) : TensorFact.ANY, "TensorArrayGradV3");
    rules.fact(op -> written(op.fact(3), op.shape(2), op.fact(3).length()), "TensorArrayWriteV3");
    rules.fact(
        op -> written(op.fact(3), op.shape(2).from(1), op.fact(3).length()),
        "TensorArrayScatterV3");
    rules.fact(op -> op.fact(2).content(), "TensorArrayReadV3");
    rules.shape(ListRules::gatherArray, "TensorArrayGatherV3");
    rules.fact(op -> TensorFact.scalar(op.fact(1).length()), "TensorArraySizeV3");
  }

  static TensorFact handle(TensorFact content, long length) {
    return TensorFact.of(PartialShape.SCALAR).holding(content, length);
  }

  private static TensorFact written(TensorFact list, PartialShape item, long length) {
    return handle(list.content().join(TensorFact.of(item)), length);
  }

  /**
   * Returns the fact of an item that was never written, given the operand that has its shape. Such
   * an item reads as zeros. Where the shape says -1, it takes that of the items that were written,
   * and so adds nothing to them.
   */
  private static TensorFact unwritten(ShapeQuery op, int shapeOperand) {
    boolean isOpen = Arrays.stream(op.fact(shapeOperand).values()).anyMatch(size -> size == -1);
    TensorFact declared = TensorFact.of(declared(op, shapeOperand));
    return isOpen ? TensorFact.NONE : declared.meet(op.fact(shapeOperand).content());
  }

  /**
   * A list gives the shape that it was made with, which may say less than its items do. A gradient
   * makes another list from that, so the result hands on the items' shape as its content.
   */
  private static TensorFact elementShape(ShapeQuery op) {
    return TensorFact.ANY.holding(TensorFact.of(op.fact(0).content().shape()), UNKNOWN);
  }

  /** A scalar in place of the list of sizes stands for any shape. */
  private static PartialShape declared(ShapeQuery op, int shapeOperand) {
    return op.shape(shapeOperand).rank() == 1
        ? op.listedShape(shapeOperand)
        : PartialShape.UNRANKED;
  }

  private static PartialShape item(ShapeQuery op, int shapeOperand) {
    PartialShape items = op.fact(0).content().shape();
    PartialShape item =
        items.meet(declared(op, shapeOperand)).join(unwritten(op, shapeOperand).shape());
    ShapeMismatch.unless(!item.isNone());
    return item;
  }

  private static TensorFact setItem(ShapeQuery op) {
    long length = op.isTrue("resize_if_index_out_of_bounds") ? UNKNOWN : op.fact(0).length();
    return written(op.fact(0), op.shape(2), length);
  }

  /** A gradient pops the shapes that its loop pushed, so these keep their values. */
  private static TensorFact pushBack(ShapeQuery op) {
    TensorFact list = op.fact(0);
    return handle(list.content().join(op.fact(1)), Sizes.add(list.length(), 1));
  }

  private static TensorFact popBack(ShapeQuery op) {
    TensorFact list = op.fact(0);
    return op.output() == 0
        ? handle(list.content(), Sizes.subtract(list.length(), 1))
        : list.content().meet(TensorFact.of(declared(op, 1)));
  }

  private static PartialShape stack(ShapeQuery op) {
    long count = op.integer("num_elements", -1);
    return item(op, 1).inserting(0, count >= 0 ? count : op.fact(0).length());
  }

  private static TensorFact newArray(ShapeQuery op) {
    if (op.output() == 0) {
      return TensorFact.of(PartialShape.of(2));
    }
    PartialShape item = ShapeAttributes.get(op.op(), "element_shape");
    return handle(
        item.isFull() ? TensorFact.of(item) : TensorFact.NONE,
        op.isTrue("dynamic_size") ? UNKNOWN : op.value(0));
  }

  private static PartialShape gatherArray(ShapeQuery op) {
    PartialShape item =
        op.fact(2).content().shape().unify(ShapeAttributes.get(op.op(), "element_shape"));
    return item.inserting(0, op.shape(1, 1).size(0));
  }
}
