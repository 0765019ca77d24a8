package dev.settle.graph.verify;

import dev.settle.graph.Attribute;
import dev.settle.graph.Types;
import org.eclipse.collections.impl.factory.primitive.LongLists;

/** The attribute that says how an op's operands divide into groups. */
public final class Segments {
  /** The attribute that has the size of each group of operands. */
  public static final String OPERANDS = "operandSegmentSizes";

  /** The name that {@link #OPERANDS} had until MLIR 17, which is still read. */
  public static final String FORMER_OPERANDS = "operand_segment_sizes";

  private Segments() {}

  /** Returns a list of sizes as an attribute. */
  public static Attribute of(long... sizes) {
    return new Attribute.IntArray(Types.I32, LongLists.immutable.of(sizes));
  }
}
