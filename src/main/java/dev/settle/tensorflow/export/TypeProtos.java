package dev.settle.tensorflow.export;

import dev.settle.graph.Attribute;
import dev.settle.graph.InputException;
import dev.settle.graph.Type;
import dev.settle.graph.mlir.MlirReader;
import dev.settle.tensorflow.registry.DataTypes;
import java.util.List;
import org.eclipse.collections.api.list.primitive.ImmutableLongList;
import org.tensorflow.proto.AttrValue;
import org.tensorflow.proto.TensorShapeProto;

/** Converts MLIR's types. Element types are numbers, since some are newer than the enum. */
final class TypeProtos {
  private static final String RESOURCE = "!tf_type.resource<";
  private static final String VARIANT = "!tf_type.variant<";

  private TypeProtos() {}

  /** Returns the {@code DataType} number of a type, or of a tensor's elements. */
  static int dataType(Type type) {
    return DataTypes.number(type.element())
        .orElseThrow(() -> new Unwritable("TensorFlow has no type " + Unwritable.quote(type)));
  }

  /** Is {@link #dataType}, but gives what a reference refers to. */
  static int baseType(Type type) {
    return DataTypes.base(dataType(type));
  }

  static TensorShapeProto shape(Type type) {
    if (!(type instanceof Type.Tensor tensor)) {
      throw new Unwritable(Unwritable.quote(type) + " is not a tensor");
    }
    ImmutableLongList sizes = tensor.shape();
    TensorShapeProto.Builder shape = TensorShapeProto.newBuilder().setUnknownRank(sizes == null);
    for (int i = 0; sizes != null && i < sizes.size(); i++) {
      shape.addDimBuilder().setSize(sizes.get(i));
    }
    return shape.build();
  }

  static AttrValue typeValue(int dataType) {
    return AttrValue.newBuilder().setTypeValue(dataType).build();
  }

  static AttrValue typeList(List<Type> types) {
    AttrValue.ListValue.Builder list = AttrValue.ListValue.newBuilder();
    types.forEach(type -> list.addTypeValue(baseType(type)));
    return AttrValue.newBuilder().setList(list).build();
  }

  static AttrValue shapeList(List<Type> types) {
    AttrValue.ListValue.Builder list = AttrValue.ListValue.newBuilder();
    types.forEach(type -> list.addShape(shape(type)));
    return AttrValue.newBuilder().setList(list).build();
  }

  /** Returns the types that a resource says it holds. Any other type has none. */
  static List<Type> subtypes(Type type) {
    return subtypes(type, RESOURCE);
  }

  /** Returns the types that a variant says it holds. Any other type has none. */
  static List<Type> variantSubtypes(Type type) {
    return subtypes(type, VARIANT);
  }

  private static List<Type> subtypes(Type type, String prefix) {
    String text = type.element().toString();
    if (!text.startsWith(prefix)) {
      return List.of();
    }
    return parseList(text.substring(prefix.length(), text.length() - 1)).stream()
        .map(TypeProtos::asType)
        .toList();
  }

  private static Type asType(Attribute attribute) {
    if (attribute instanceof Attribute.OfType held) {
      return held.type();
    }
    throw new Unwritable(Unwritable.quote(attribute) + " is not a type");
  }

  /**
   * Reads the comma-separated body of a dialect's type or attribute, which the IR keeps as text.
   */
  static List<Attribute> parseList(String body) {
    try {
      String module = "module attributes {tf.body = [" + body + "]} {}";
      return MlirReader.read(module).module().attributes().elements("tf.body");
    } catch (InputException malformed) {
      throw new Unwritable("'" + Unwritable.quote(body) + "' is malformed");
    }
  }
}
