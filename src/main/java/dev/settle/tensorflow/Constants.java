package dev.settle.tensorflow;

import dev.settle.graph.Attribute;
import dev.settle.graph.Type;
import dev.settle.tensorflow.registry.DataTypes;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.eclipse.collections.api.list.primitive.ImmutableLongList;
import org.eclipse.collections.impl.list.mutable.primitive.LongArrayList;
import org.jspecify.annotations.Nullable;
import org.tensorflow.proto.DataType;
import org.tensorflow.proto.TensorProto;
import org.tensorflow.proto.TensorShapeProto;

/** Turns shapes and constant tensors into their counterparts in the op graph. */
final class Constants {
  /** Enough for predicates, indices and shapes. Weights stay in the file's bytes. */
  private static final int MOST_ELEMENTS = 16;

  /** A tensor whose elements are not spelled out. Compared by identity, as they may differ. */
  private static final class Elided implements Attribute.Foreign {
    private final Type type;

    Elided(Type type) {
      this.type = type;
    }

    @Override
    public String toString() {
      return "dense_resource<__elided__> : " + type;
    }
  }

  private Constants() {}

  /** Returns the dimensions, or null for an unknown rank. */
  static @Nullable ImmutableLongList shape(TensorShapeProto shape) {
    if (shape.getUnknownRank()) {
      return null;
    }
    LongArrayList sizes = new LongArrayList(shape.getDimCount());
    for (TensorShapeProto.Dim dimension : shape.getDimList()) {
      sizes.add(Math.max(dimension.getSize(), Type.Tensor.DYNAMIC));
    }
    return sizes.toImmutable();
  }

  static Attribute attribute(TensorProto tensor) {
    ImmutableLongList shape = shape(tensor.getTensorShape());
    Type type = new Type.Tensor(shape, DataTypes.element(tensor.getDtype()));
    long count = shape == null ? 0 : TensorSizes.product(1, shape).orElse(0);
    List<String> elements = new ArrayList<>();
    for (int i = 0; count <= MOST_ELEMENTS && i < count; i++) {
      Object element = element(tensor, i, count);
      if (element != null) {
        elements.add(spell(element, type.element()));
      }
    }
    if (elements.isEmpty()) {
      return new Elided(type);
    }
    boolean splat = elements.stream().allMatch(elements.get(0)::equals);
    String literal = splat ? elements.get(0) : nested(elements, Objects.requireNonNull(shape));
    return new Attribute.Dense(literal, type);
  }

  private static @Nullable Object element(TensorProto tensor, int index, long count) {
    DataType type = tensor.getDtype();
    if (tensor.getTensorContent().isEmpty()) {
      return switch (type) {
        case DT_BOOL -> listed(tensor.getBoolValList(), index, false);
        case DT_INT32 -> listed(tensor.getIntValList(), index, 0);
        case DT_INT64 -> listed(tensor.getInt64ValList(), index, 0L);
        case DT_FLOAT -> listed(tensor.getFloatValList(), index, 0f);
        case DT_DOUBLE -> listed(tensor.getDoubleValList(), index, 0d);
        default -> null;
      };
    }
    int width = DataTypes.width(DataTypes.element(type));
    if (tensor.getTensorContent().size() != width * count) {
      return null;
    }
    ByteBuffer content =
        ByteBuffer.wrap(tensor.getTensorContent().toByteArray()).order(ByteOrder.LITTLE_ENDIAN);
    return switch (type) {
      case DT_BOOL -> content.get(index) != 0;
      case DT_INT32 -> content.getInt(index * width);
      case DT_INT64 -> content.getLong(index * width);
      case DT_FLOAT -> content.getFloat(index * width);
      case DT_DOUBLE -> content.getDouble(index * width);
      default -> null;
    };
  }

  /** A list that is too short repeats its last value, and an empty one means zero. */
  private static <T> T listed(List<T> values, int index, T zero) {
    return values.isEmpty() ? zero : values.get(Math.min(index, values.size() - 1));
  }

  private static String spell(Object element, Type type) {
    if (element instanceof Float || element instanceof Double) {
      Attribute real =
          element instanceof Float single
              ? Attribute.Real.of(single)
              : new Attribute.Real((Double) element, type);
      String typed = real.toString();
      return typed.substring(0, typed.indexOf(' '));
    }
    return element.toString();
  }

  /** Brackets the elements by dimension, innermost first. */
  private static String nested(List<String> elements, ImmutableLongList shape) {
    List<String> level = elements;
    for (int dimension = shape.size() - 1; dimension >= 0; dimension--) {
      int size = (int) shape.get(dimension);
      List<String> rows = new ArrayList<>();
      for (int from = 0; from < level.size(); from += size) {
        rows.add("[" + String.join(", ", level.subList(from, from + size)) + "]");
      }
      level = rows;
    }
    return level.get(0);
  }
}
