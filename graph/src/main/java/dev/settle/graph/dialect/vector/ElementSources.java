package dev.settle.graph.dialect.vector;

import dev.settle.graph.Attribute;
import dev.settle.graph.Op;
import dev.settle.graph.ShapedType;
import dev.settle.graph.Value;
import dev.settle.graph.dialect.vector.Rearranging.Element;
import dev.settle.graph.fold.DenseElements;
import dev.settle.graph.fold.Scalars;
import dev.settle.graph.mlir.syntax.DynamicIndexList;
import java.util.Arrays;
import java.util.stream.LongStream;
import org.eclipse.collections.api.factory.primitive.LongLists;
import org.eclipse.collections.api.list.primitive.LongList;

/**
 * The {@link Rearranging.Mapping} of each op that moves elements. Attributes that do not fit the
 * types give an index that is out of bounds.
 */
final class ElementSources {
  private static final long NOWHERE = -1;

  private ElementSources() {}

  static Element ofBroadcast(Value result, long[] index, long[] dynamic) {
    long[] sizes = sizes(result.owner().operand(0));
    int added = index.length - sizes.length;
    long[] source = new long[sizes.length];
    Arrays.setAll(source, axis -> sizes[axis] == 1 ? 0 : at(index, added + axis));
    return new Element(0, source);
  }

  static Element ofExtract(Value result, long[] index, long[] dynamic) {
    LongStream position = LongStream.of(position(result.owner(), dynamic));
    return new Element(0, LongStream.concat(position, LongStream.of(index)).toArray());
  }

  static Element ofInsert(Value result, long[] index, long[] dynamic) {
    return inserted(result.owner(), index, position(result.owner(), dynamic));
  }

  static Element ofInsertedSlice(Value result, long[] index, long[] dynamic) {
    return inserted(result.owner(), index, numbers(result.owner(), "offsets"));
  }

  /** Operand 0 lies along the last dimensions of operand 1, from {@code offsets} on. */
  private static Element inserted(Op op, long[] index, long[] offsets) {
    long[] sizes = sizes(op.operand(0));
    int outer = index.length - sizes.length;
    long[] within = new long[sizes.length];
    for (int axis = 0; axis < index.length; axis++) {
      long distance = index[axis] - (axis < offsets.length ? offsets[axis] : 0);
      if (distance < 0 || distance >= (axis < outer ? 1 : sizes[axis - outer])) {
        return new Element(1, index);
      }
      if (axis >= outer) {
        within[axis - outer] = distance;
      }
    }
    return new Element(0, within);
  }

  static Element ofSlice(Value result, long[] index, long[] dynamic) {
    long[] offsets = numbers(result.owner(), "offsets");
    long[] source = new long[index.length];
    Arrays.setAll(source, axis -> index[axis] + (axis < offsets.length ? offsets[axis] : 0));
    return new Element(0, source);
  }

  static Element ofTranspose(Value result, long[] index, long[] dynamic) {
    LongList permutation = LongLists.immutable.of(numbers(result.owner(), "permutation"));
    long[] source = new long[index.length];
    Arrays.setAll(source, axis -> at(index, permutation.indexOf(axis)));
    return new Element(0, source);
  }

  /** The mask numbers the rows of operand 0, and then those of operand 1. */
  static Element ofShuffle(Value result, long[] index, long[] dynamic) {
    long[] sizes = sizes(result.owner().operand(0));
    long firstRows = sizes.length == 0 ? 1 : sizes[0];
    long row = at(numbers(result.owner(), "mask"), (int) at(index, 0));
    int operand = row < firstRows ? 0 : 1;
    long[] source = Arrays.copyOf(index, sizes.length);
    if (row < 0 || isPoison(result.owner(), operand)) {
      // Any element may stand for poison. This is the one that MLIR takes.
      return new Element(isPoison(result.owner(), 0) ? 1 : 0, new long[sizes.length]);
    }
    if (source.length > 0) {
      source[0] = row - operand * firstRows;
    }
    return new Element(operand, source);
  }

  private static boolean isPoison(Op op, int operand) {
    return op.operand(operand).definingOp().filter(maker -> maker.is("ub.poison")).isPresent();
  }

  static Element ofInterleave(Value result, long[] index, long[] dynamic) {
    long[] source = Arrays.copyOf(index, sizes(result.owner().operand(0)).length);
    if (source.length > 0) {
      source[source.length - 1] /= 2;
    }
    return new Element(Math.floorMod(at(index, index.length - 1), 2), source);
  }

  static Element ofDeinterleave(Value result, long[] index, long[] dynamic) {
    long[] source = index.clone();
    if (source.length > 0) {
      source[source.length - 1] = 2 * index[index.length - 1] + result.index();
    }
    return new Element(0, source);
  }

  static Element ofToElements(Value result, long[] index, long[] dynamic) {
    return new Element(0, DenseElements.index(result.owner().operand(0).type(), result.index()));
  }

  /** Returns where an op extracts or inserts. The older ops have only dynamic indices. */
  static long[] position(Op op, long[] dynamic) {
    if (!op.attributes().has("static_position")) {
      return dynamic;
    }
    long[] position = numbers(op, "static_position");
    int next = 0;
    for (int axis = 0; axis < position.length; axis++) {
      if (position[axis] == DynamicIndexList.DYNAMIC) {
        position[axis] = at(dynamic, next++);
      }
    }
    return position;
  }

  /** Returns the integers of an array, packed or not. */
  static long[] numbers(Op op, String name) {
    if (op.attributes().get(name).orElse(null) instanceof Attribute.IntArray packed) {
      return packed.values().toArray();
    }
    return op.attributes().elements(name).stream()
        .mapToLong(number -> Scalars.integer(number).map(Number::longValue).orElse(NOWHERE))
        .toArray();
  }

  private static long[] sizes(Value value) {
    return ShapedType.of(value.type()).map(type -> type.sizes().toArray()).orElse(new long[0]);
  }

  private static long at(long[] numbers, int position) {
    return position >= 0 && position < numbers.length ? numbers[position] : NOWHERE;
  }
}
