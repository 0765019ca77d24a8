package dev.settle.graph.dialect.affine;

import dev.settle.graph.Op;
import dev.settle.graph.ShapedType;
import dev.settle.graph.Type;
import dev.settle.graph.Types;
import dev.settle.graph.dialect.memref.MemrefSyntax;
import dev.settle.graph.mlir.syntax.OpParser;
import dev.settle.graph.mlir.syntax.OpPrinter;
import java.util.List;

/** The custom forms of the affine ops that access memory, as {@code %m[%i + 1]} does. */
final class AccessSyntax {
  static final String SOURCE_MAP = "src_map";
  static final String TARGET_MAP = "dst_map";
  static final String TAG_MAP = "tag_map";

  private AccessSyntax() {}

  /** Reads a load or a store, of an element or of a vector. */
  static void readLoadOrStore(OpParser parser) {
    boolean isStore = parser.name().endsWith("store");
    if (isStore) {
      parser.operand();
      parser.tokens().expect(',');
    }
    access(parser, AppliedMap.MAP);
    parser.dictionary();
    parser.tokens().expect(':');
    Type memref = MemrefSyntax.memrefType(parser);
    Type value = ShapedType.elementOf(memref);
    if (isOfVector(parser.name())) {
      parser.tokens().expect(',');
      value = parser.type();
    }
    if (isStore) {
      parser.typeNext(value);
    } else {
      parser.setResults(List.of(value));
    }
    parser.typeNext(memref);
    parser.typeRest(Types.INDEX);
  }

  static boolean isOfVector(String opName) {
    return opName.startsWith("affine.vector_");
  }

  static void readPrefetch(OpParser parser) {
    access(parser, AppliedMap.MAP);
    MemrefSyntax.prefetchHints(parser);
  }

  static void readDmaStart(OpParser parser) {
    int source = accessThenComma(parser, SOURCE_MAP);
    int target = accessThenComma(parser, TARGET_MAP);
    int tag = accessThenComma(parser, TAG_MAP);
    parser.operand();
    MemrefSyntax.optionalStride(parser);
    MemrefSyntax.typeBuffers(parser, source, target, tag);
  }

  static void readDmaWait(OpParser parser) {
    int tag = accessThenComma(parser, TAG_MAP);
    parser.operand();
    MemrefSyntax.typeBuffers(parser, tag);
  }

  /** Returns the index of the memref among the operands. */
  private static int accessThenComma(OpParser parser, String attribute) {
    int memref = parser.operandCount();
    access(parser, attribute);
    parser.tokens().expect(',');
    return memref;
  }

  private static void access(OpParser parser, String attribute) {
    parser.operand();
    InlineMap subscripts = new InlineMap(parser);
    subscripts.readList('[', ']');
    subscripts.addTo(attribute);
  }

  /** Prints a load or a store, or prints nothing and returns false. */
  static boolean printLoadOrStore(OpPrinter out, Op op) {
    AppliedMap subscripts = AppliedMap.subscripts(op);
    if (!InlineMap.canSay(subscripts) || !InlineMap.namesNoResultGroupTwice(subscripts)) {
      return false;
    }
    out.add(op.name()).add(" ").values(op.operands().subList(0, subscripts.start())).add("[");
    InlineMap.print(out, subscripts).add("]").otherAttributes(op, AppliedMap.MAP);
    out.add(" : ").type(op.operand(subscripts.start() - 1).type());
    if (isOfVector(op.name())) {
      out.add(", ").type((op.resultCount() == 0 ? op.operand(0) : op.result(0)).type());
    }
    return true;
  }
}
