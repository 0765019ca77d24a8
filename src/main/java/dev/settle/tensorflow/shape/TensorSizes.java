package dev.settle.tensorflow.shape;

import dev.settle.graph.Attributes;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Type;
import dev.settle.graph.Value;
import dev.settle.lattice.shape.PartialShape;
import dev.settle.lattice.shape.Sizes;
import dev.settle.tensorflow.Node;
import dev.settle.tensorflow.registry.DataTypes;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Supplier;
import org.eclipse.collections.api.list.primitive.ImmutableLongList;

/** How many bytes a tensor holds. A size is exact or unknown, and never a guess. */
public final class TensorSizes {
  /** A graph's shapes, which outlast a change of devices. */
  private record Inferred(TensorShapes shapes) implements OpGraph.Cache {
    static TensorShapes of(OpGraph graph) {
      Supplier<Inferred> infer = () -> new Inferred(new TensorShapes(graph, Map.of(), 0));
      return graph.cached(Inferred.class, Inferred.class, infer).shapes();
    }

    @Override
    public boolean isOutdatedBy(Op op, String attribute, Attributes before) {
      return !attribute.equals(Op.DEVICE) && !attribute.equals(Node.COLOCATION);
    }
  }

  private TensorSizes() {}

  /**
   * Returns the size that a value has in every run. Its shape is declared, or follows from those
   * that are. {@link TensorShapes} gives the sizes for given inputs.
   */
  public static OptionalLong bytes(Value value) {
    OptionalLong declared = bytes(value.type());
    if (declared.isPresent() || DataTypes.width(value.type().element()) == 0) {
      return declared;
    }
    return bytes(value.type().element(), Inferred.of(value.graph()).shape(List.of(), value));
  }

  /**
   * Returns the size of a tensor type whose dimensions are all known and whose elements have a
   * fixed width, which strings, resources and variants do not. A control edge has 0 bytes.
   */
  public static OptionalLong bytes(Type type) {
    if (type.isControl()) {
      return OptionalLong.of(0);
    }
    int width = DataTypes.width(type.element());
    ImmutableLongList shape = type instanceof Type.Tensor tensor ? tensor.shape() : null;
    return width == 0 || shape == null ? OptionalLong.empty() : product(width, shape);
  }

  /** Returns the size of a tensor of that shape, if it is full and the elements have one width. */
  public static OptionalLong bytes(Type element, PartialShape shape) {
    int width = DataTypes.width(element);
    long bytes = Sizes.multiply(width, shape.elementCount());
    return width == 0 || bytes == PartialShape.UNKNOWN
        ? OptionalLong.empty()
        : OptionalLong.of(bytes);
  }

  /** Multiplies {@code factor} by each dimension, unless one is unknown or the result overflows. */
  private static OptionalLong product(long factor, ImmutableLongList shape) {
    long product = factor;
    for (int i = 0; i < shape.size(); i++) {
      long size = shape.get(i);
      if (size < 0 || (size > 0 && product > Long.MAX_VALUE / size)) {
        return OptionalLong.empty();
      }
      product *= size;
    }
    return OptionalLong.of(product);
  }
}
