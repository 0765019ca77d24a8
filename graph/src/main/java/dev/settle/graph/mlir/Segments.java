package dev.settle.graph.mlir;

import dev.settle.graph.Attribute;
import dev.settle.graph.Types;
import org.eclipse.collections.impl.factory.primitive.LongLists;

/** The attributes that say how an op's operands divide into groups. */
final class Segments {
  static final String OPERANDS = "operandSegmentSizes";
  static final String CASES = "case_operand_segments";

  private Segments() {}

  static Attribute of(long... sizes) {
    return new Attribute.IntArray(Types.I32, LongLists.immutable.of(sizes));
  }
}
