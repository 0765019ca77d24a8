package dev.settle.tensorflow.constant;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.TextFormat;
import dev.settle.graph.Attribute;
import dev.settle.graph.Type;
import dev.settle.lattice.shape.PartialShape;
import dev.settle.tensorflow.registry.DataTypes;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import org.eclipse.collections.api.list.primitive.ImmutableLongList;
import org.eclipse.collections.impl.list.mutable.primitive.LongArrayList;
import org.jspecify.annotations.Nullable;
import org.tensorflow.proto.DataType;
import org.tensorflow.proto.TensorProto;
import org.tensorflow.proto.TensorShapeProto;

/** Turns shapes and constant tensors into their counterparts in the op graph. */
public final class Constants {
  /** Analyses see constants of up to this size: enough for predicates, indices and shapes. */
  private static final int MOST_ANALYZED = 16;

  private static final Set<DataType> ANALYZED_TYPES =
      EnumSet.of(
          DataType.DT_BOOL,
          DataType.DT_INT32,
          DataType.DT_INT64,
          DataType.DT_FLOAT,
          DataType.DT_DOUBLE);

  /** MLIR prints more elements than this in hex. */
  private static final int MOST_LISTED = 100;

  /** A few bytes of a file can ask for any number of repeats, which no literal could hold. */
  private static final int MOST_REPEATS = 1 << 24;

  /**
   * A tensor that stays in the file's bytes until it is printed. It is compared by identity, so
   * that no analysis reads a model's weights.
   */
  private static final class Deferred implements StoredTensor {
    private final TensorProto tensor;
    private final Type.Tensor type;

    Deferred(TensorProto tensor, Type.Tensor type) {
      this.tensor = tensor;
      this.type = type;
    }

    @Override
    public TensorProto tensor() {
      return tensor;
    }

    @Override
    public String toString() {
      return dense(tensor, type).map(Attribute::toString).orElseGet(this::asProto);
    }

    /** TensorFlow's own spelling of a tensor that MLIR has no literal for, such as a variant. */
    private String asProto() {
      String mangled =
          "tftensor$" + TextFormat.printer().emittingSingleLine(true).printToString(tensor).strip();
      String digits = HexFormat.of().withUpperCase().formatHex(mangled.getBytes(UTF_8));
      return "#tf_type<tensor_proto : \"0x" + digits + "\"> : " + type;
    }
  }

  private Constants() {}

  /** Returns the dimensions, or null for an unknown rank. */
  public static @Nullable ImmutableLongList shape(TensorShapeProto shape) {
    if (shape.getUnknownRank()) {
      return null;
    }
    LongArrayList sizes = new LongArrayList(shape.getDimCount());
    for (TensorShapeProto.Dim dimension : shape.getDimList()) {
      sizes.add(Math.max(dimension.getSize(), Type.Tensor.DYNAMIC));
    }
    return sizes.toImmutable();
  }

  public static Attribute attribute(TensorProto tensor) {
    Type.Tensor type =
        new Type.Tensor(shape(tensor.getTensorShape()), DataTypes.element(tensor.getDtypeValue()));
    long count = count(type).orElse(0);
    if (count > 0 && count <= MOST_ANALYZED && ANALYZED_TYPES.contains(tensor.getDtype())) {
      return dense(tensor, type).orElseGet(() -> new Deferred(tensor, type));
    }
    return new Deferred(tensor, type);
  }

  private static OptionalLong count(Type.Tensor type) {
    ImmutableLongList shape = type.shape();
    if (shape == null || shape.anySatisfy(size -> size < 0)) {
      return OptionalLong.empty();
    }
    long count = PartialShape.of(shape.toArray()).elementCount();
    return count == PartialShape.UNKNOWN ? OptionalLong.empty() : OptionalLong.of(count);
  }

  private static Optional<Attribute> dense(TensorProto tensor, Type.Tensor type) {
    OptionalLong count = count(type);
    if (count.isEmpty()) {
      return Optional.empty();
    }
    return TensorElements.of(tensor, count.getAsLong())
        .flatMap(
            elements -> literal(elements, count.getAsLong(), Objects.requireNonNull(type.shape())))
        .map(literal -> new Attribute.Dense(literal, type));
  }

  private static Optional<String> literal(
      TensorElements elements, long count, ImmutableLongList shape) {
    if (count == 0) {
      return Optional.of("");
    }
    if (isSplat(elements)) {
      return Optional.of(elements.spell(0));
    }
    if (count - elements.stored() > MOST_REPEATS) {
      return Optional.empty();
    }
    if (count > MOST_LISTED
        && elements instanceof TensorElements.Numbers numbers
        && numbers.fillsWholeBytes()) {
      return Optional.of(numbers.spellInHex(Math.toIntExact(count)));
    }
    List<String> spelled = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      spelled.add(i < elements.stored() ? elements.spell(i) : spelled.get(i - 1));
    }
    return Optional.of(nested(spelled, shape));
  }

  private static boolean isSplat(TensorElements elements) {
    for (int i = 1; i < elements.stored(); i++) {
      if (!elements.equalsFirst(i)) {
        return false;
      }
    }
    return true;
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
