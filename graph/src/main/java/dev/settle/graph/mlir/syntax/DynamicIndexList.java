package dev.settle.graph.mlir.syntax;

import dev.settle.graph.Attribute;
import dev.settle.graph.Types;
import dev.settle.graph.Value;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.eclipse.collections.api.list.primitive.LongList;
import org.eclipse.collections.impl.list.mutable.primitive.LongArrayList;

/**
 * A list that mixes numbers and values, such as the offsets {@code [0, %i, 4]} of a slice. An op
 * holds it as an array with {@link #DYNAMIC} in place of each value, and the values as operands.
 *
 * @param numbers the array
 * @param values the names of the values, in order
 */
public record DynamicIndexList(Attribute.IntArray numbers, List<OpParser.Reference> values) {
  /** What stands in the array for a value. */
  public static final long DYNAMIC = Long.MIN_VALUE;

  /** Copies the list. */
  public DynamicIndexList {
    values = List.copyOf(values);
  }

  /** Reads a list between two brackets. */
  public static DynamicIndexList read(OpParser parser, char open, char close) {
    Tokens in = parser.tokens();
    LongArrayList numbers = new LongArrayList();
    List<OpParser.Reference> values = new ArrayList<>();
    for (boolean more = in.opens(open, close); more; more = in.continues(close)) {
      if (in.peek() == '%') {
        values.add(parser.reference());
        numbers.add(DYNAMIC);
      } else {
        numbers.add(parser.integer(Types.I64).longValue());
      }
    }
    if (!fits(numbers, values.size())) {
      throw parser.error("an index must be greater than " + DYNAMIC);
    }
    return new DynamicIndexList(new Attribute.IntArray(Types.I64, numbers.toImmutable()), values);
  }

  /** Returns whether {@code numbers} has a place for exactly that many values. */
  public static boolean fits(LongList numbers, int values) {
    return numbers.count(number -> number == DYNAMIC) == values;
  }

  /** Prints a list between two brackets. The numbers must {@linkplain #fits fit} the values. */
  public static void print(
      OpPrinter out, LongList numbers, List<Value> values, char open, char close) {
    Iterator<Value> dynamic = values.iterator();
    out.add(open);
    for (int i = 0; i < numbers.size(); i++) {
      out.add(i == 0 ? "" : ", ");
      if (numbers.get(i) == DYNAMIC) {
        out.value(dynamic.next());
      } else {
        out.add(numbers.get(i));
      }
    }
    out.add(close);
  }
}
