package dev.settle.graph.dialect.stablehlo;

import dev.settle.graph.Attribute;
import dev.settle.graph.Types;
import dev.settle.graph.mlir.syntax.OpParser;
import dev.settle.graph.mlir.syntax.Tokens;
import java.util.Optional;
import org.eclipse.collections.api.list.primitive.LongList;
import org.eclipse.collections.impl.list.mutable.primitive.LongArrayList;

/** Reads and spells the lists of 64-bit integers that StableHLO's forms are full of. */
final class Numbers {
  private Numbers() {}

  static long read(OpParser parser) {
    return parser.integer(Types.I64).longValue();
  }

  /** Reads {@code [1, 2]}. */
  static LongList readList(OpParser parser) {
    Tokens in = parser.tokens();
    LongArrayList numbers = new LongArrayList();
    for (boolean more = in.opens('[', ']'); more; more = in.continues(']')) {
      numbers.add(read(parser));
    }
    return numbers;
  }

  static String spell(LongList numbers) {
    return numbers.makeString("[", ", ", "]");
  }

  /** Returns the numbers as an {@code array<i64: ...>}. */
  static Attribute array(LongList numbers) {
    return new Attribute.IntArray(Types.I64, numbers.toImmutable());
  }

  /** Returns the numbers of an {@code array<i64: ...>}, and nothing for any other attribute. */
  static Optional<LongList> ofArray(Optional<Attribute> attribute) {
    return attribute.orElse(null) instanceof Attribute.IntArray array
            && array.element().equals(Types.I64)
        ? Optional.of(array.values())
        : Optional.empty();
  }
}
