package dev.settle.graph.dialect.vector;

import dev.settle.graph.Attribute;
import dev.settle.graph.Op;
import dev.settle.graph.Region;
import dev.settle.graph.ShapedType;
import dev.settle.graph.Type;
import dev.settle.graph.mlir.syntax.OpParser;
import dev.settle.graph.mlir.syntax.Tokens;
import java.util.List;

/** Reads the forms of {@code vector} that MLIR parses by hand. */
final class VectorReader {
  private VectorReader() {}

  /** Returns false, having read nothing, if the op's form is declarative. */
  static boolean parse(OpParser parser) {
    switch (parser.name()) {
      case "vector.transfer_read" -> new TransferReader(parser).read();
      case "vector.transfer_write" -> new TransferReader(parser).write();
      case "vector.contract" -> contract(parser);
      case "vector.outerproduct" -> outerProduct(parser);
      case "vector.mask" -> mask(parser);
      default -> {
        return false;
      }
    }
    return true;
  }

  /** Reads {@code {...} %lhs, %rhs, %acc : A, B into C}. */
  private static void contract(OpParser parser) {
    IteratorTypes.readTraits(parser, "vector");
    parser.operands();
    Type left = typeAfterAttributes(parser);
    Type right = parser.type();
    parser.tokens().expect("into");
    Type result = parser.type();
    parser.typeOperands(List.of(left, right, result));
    parser.setResults(List.of(result));
  }

  /** Reads {@code %lhs, %rhs, %acc : A, B}, where the accumulator may be left out. */
  private static void outerProduct(OpParser parser) {
    parser.operands();
    ShapedType left = VectorTypes.require(parser, typeAfterAttributes(parser));
    Type right = parser.type();
    if (left.rank() != 1 || VectorTypes.rank(right) > 1) {
      throw parser.error("expected a vector of rank 1, and another or a scalar");
    }
    List<VectorTypes.Dimension> dimensions = VectorTypes.dimensions(left);
    ShapedType.of(right).map(VectorTypes::dimensions).ifPresent(dimensions::addAll);
    Type result = VectorTypes.of(dimensions, left.element());
    parser.typeOperands(
        parser.untyped() > 2 ? List.of(left.type(), right, result) : List.of(left.type(), right));
    parser.setResults(List.of(result));
  }

  /** Reads {@code {...} : A,}. A product adds, unless its {@code kind} says otherwise. */
  private static Type typeAfterAttributes(OpParser parser) {
    parser.dictionary();
    if (!parser.attributes().has("kind")) {
      parser.set("kind", new Attribute.Opaque("#vector.kind<add>"));
    }
    Type first = parser.colonType();
    parser.tokens().expect(',');
    return first;
  }

  /** Reads {@code %mask, %passthru { one op } : M -> R}. */
  private static void mask(OpParser parser) {
    Tokens in = parser.tokens();
    parser.operand();
    boolean hasPassthru = in.accept(',');
    if (hasPassthru) {
      parser.operand();
    }
    yieldMaskedResults(parser, parser.region());
    parser.dictionary();
    parser.typeNext(parser.colonType());
    List<Type> results = parser.arrowTypes();
    parser.setResults(results);
    if (hasPassthru) {
      if (results.isEmpty()) {
        throw parser.error("a passthru value needs a result");
      }
      parser.typeNext(results.get(0));
    }
  }

  /** The text may leave out the terminator, which then yields the results of the masked op. */
  private static void yieldMaskedResults(OpParser parser, Region region) {
    List<Op> written = region.isEmpty() ? List.of() : region.entry().ops();
    Op exit = parser.terminate(region, VectorDialect.YIELD);
    if (written.size() == 1 && !written.contains(exit)) {
      exit.setOperands(written.get(0).results());
    }
  }
}
