package dev.settle.graph.dialect.vector;

import dev.settle.graph.Attribute;
import dev.settle.graph.ShapedType;
import dev.settle.graph.ShapedType.Kind;
import dev.settle.graph.Type;
import dev.settle.graph.Types;
import dev.settle.graph.affine.AffineExpr;
import dev.settle.graph.affine.AffineMap;
import dev.settle.graph.mlir.syntax.OpParser;
import dev.settle.graph.mlir.syntax.Tokens;
import dev.settle.graph.verify.Segments;
import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Reads {@code vector.transfer_read} and {@code vector.transfer_write}. */
final class TransferReader {
  private static final String MAP = "permutation_map";
  private static final String IN_BOUNDS = "in_bounds";

  private final OpParser parser;
  private final Tokens in;
  private int indices;
  private boolean isMasked;

  TransferReader(OpParser parser) {
    this.parser = parser;
    this.in = parser.tokens();
  }

  /** Reads {@code %base[%i], %padding, %mask : memref<?xf32>, vector<4xf32>}. */
  void read() {
    indexedBase();
    in.expect(',');
    parser.operand();
    maskAndAttributes();
    ShapedType base = base(parser.colonType());
    in.expect(',');
    ShapedType vector = VectorTypes.require(parser, parser.type());
    typeIndexedBase(base);
    parser.typeNext(base.element());
    complete(base, vector);
    parser.set(Segments.OPERANDS, Segments.of(1, indices, 1, isMasked ? 1 : 0));
    parser.setResults(List.of(vector.type()));
  }

  /** Reads {@code %vector, %base[%i], %mask : vector<4xf32>, memref<?xf32>}. */
  void write() {
    parser.operand();
    in.expect(',');
    indexedBase();
    maskAndAttributes();
    ShapedType vector = VectorTypes.require(parser, parser.colonType());
    in.expect(',');
    ShapedType base = base(parser.type());
    parser.typeNext(vector.type());
    typeIndexedBase(base);
    complete(base, vector);
    parser.set(Segments.OPERANDS, Segments.of(1, 1, indices, isMasked ? 1 : 0));
    parser.setResults(base.kind() == Kind.TENSOR ? List.of(base.type()) : List.of());
  }

  private void indexedBase() {
    parser.operand();
    for (boolean more = in.opens('[', ']'); more; more = in.continues(']')) {
      parser.operand();
      indices++;
    }
  }

  private void maskAndAttributes() {
    isMasked = in.accept(',');
    if (isMasked) {
      parser.operand();
    }
    parser.dictionary();
  }

  private ShapedType base(Type type) {
    return ShapedType.of(type)
        .filter(shaped -> shaped.kind() != Kind.VECTOR && shaped.isRanked())
        .orElseThrow(() -> parser.error("expected a ranked tensor or memref, but found " + type));
  }

  private void typeIndexedBase(ShapedType base) {
    parser.typeNext(base.type());
    Collections.nCopies(indices, Types.INDEX).forEach(parser::typeNext);
  }

  /** Adds what the text may leave out: the map, the bounds and the type of the mask. */
  private void complete(ShapedType base, ShapedType vector) {
    // A base whose elements are vectors supplies the last dimensions itself.
    int moved = vector.rank() - VectorTypes.rank(base.element());
    if (!parser.attributes().has(MAP)) {
      if (moved < 0 || moved > base.rank()) {
        throw parser.error("a transfer between these ranks needs a '" + MAP + "'");
      }
      int[] last = IntStream.range(base.rank() - moved, base.rank()).toArray();
      parser.set(MAP, AffineMap.selecting(base.rank(), last));
    }
    AffineMap map =
        parser
            .attributes()
            .get(MAP, AffineMap.class)
            .filter(given -> given.results().size() == moved)
            .orElseThrow(
                () -> parser.error("'%s' must be a map with %d results".formatted(MAP, moved)));
    if (!parser.attributes().has(IN_BOUNDS)) {
      parser.set(IN_BOUNDS, Attribute.array(Collections.nCopies(moved, Attribute.of(false))));
    }
    if (isMasked) {
      if (moved != vector.rank()) {
        throw parser.error("a transfer of elements that are vectors cannot have a mask");
      }
      parser.typeNext(maskType(vector, map));
    }
  }

  /** A mask has the vector's dimensions in the base's order, less those that are broadcast. */
  private Type maskType(ShapedType vector, AffineMap map) {
    SortedMap<Integer, VectorTypes.Dimension> byBase = new TreeMap<>();
    List<VectorTypes.Dimension> dimensions = VectorTypes.dimensions(vector);
    for (int i = 0; i < dimensions.size(); i++) {
      AffineExpr result = map.results().get(i);
      if (result instanceof AffineExpr.Dim dim) {
        byBase.putIfAbsent(dim.position(), dimensions.get(i));
      } else if (!result.equals(new AffineExpr.Constant(0))) {
        throw parser.error("each result of '" + MAP + "' must be a dimension or 0");
      }
    }
    return VectorTypes.of(
        byBase.isEmpty() ? List.of(VectorTypes.Dimension.fixed(1)) : List.copyOf(byBase.values()),
        Types.I1);
  }
}
