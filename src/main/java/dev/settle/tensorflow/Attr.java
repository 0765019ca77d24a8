package dev.settle.tensorflow;

import com.google.protobuf.ByteString;
import dev.settle.graph.Attribute;
import dev.settle.graph.Text;
import dev.settle.graph.Type;
import dev.settle.graph.Types;
import dev.settle.tensorflow.constant.Constants;
import dev.settle.tensorflow.registry.DataTypes;
import dev.settle.tensorflow.wire.Wire;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.eclipse.collections.api.list.primitive.ImmutableLongList;
import org.jspecify.annotations.Nullable;
import org.tensorflow.proto.AttrValue;
import org.tensorflow.proto.NameAttrList;
import org.tensorflow.proto.TensorProto;
import org.tensorflow.proto.TensorShapeProto;

/**
 * One attribute of a node or function, in TensorFlow's form and in the op graph's.
 *
 * @param shapes the shapes in the value: those of a list, or that of a tensor
 * @param labels the names that the {@code loc:@} entries of a {@code _class} give
 */
record Attr(
    String name,
    AttrValue value,
    Attribute converted,
    List<@Nullable ImmutableLongList> shapes,
    List<String> labels) {
  static final String OUTPUT_SHAPES = "_output_shapes";
  static final String SHARED_NAME = "shared_name";

  /** Reads one entry of an attribute map. */
  static Attr parse(Wire entry) {
    AttrValue value = entry.get(Wire.VALUE).parse(AttrValue.parser());
    String name = entry.get(Wire.KEY).text();
    Attribute converted = convert(value);
    List<String> labels =
        name.equals(Node.COLOCATION) && converted instanceof Attribute.Array array
            ? Node.labelsIn(array.elements().castToList())
            : List.of();
    return new Attr(name, value, converted, shapes(value), labels);
  }

  static @Nullable Attr find(List<Attr> attributes, String name) {
    for (int i = attributes.size() - 1; i >= 0; i--) {
      if (attributes.get(i).name.equals(name)) {
        return attributes.get(i);
      }
    }
    return null;
  }

  /**
   * Adds this attribute to a dictionary as {@code key}. What a function value binds follows it, as
   * in TensorFlow's MLIR: {@code f.T}, or {@code branches.0.T} in a list.
   */
  void addTo(Map<String, Attribute> dictionary, String key) {
    if (!key.isEmpty()) {
      dictionary.put(key, converted);
      addBound(dictionary, key, value);
    }
  }

  /** The recursion is safe, since protobuf has limited the depth. */
  private static void addBound(Map<String, Attribute> dictionary, String key, AttrValue value) {
    if (value.hasFunc()) {
      addBound(dictionary, key, value.getFunc());
    }
    for (int i = 0; i < value.getList().getFuncCount(); i++) {
      addBound(dictionary, key + "." + i, value.getList().getFunc(i));
    }
  }

  private static void addBound(
      Map<String, Attribute> dictionary, String key, NameAttrList function) {
    if (function.getName().isEmpty()) {
      return;
    }
    for (Map.Entry<String, AttrValue> bound : function.getAttrMap().entrySet()) {
      String inner = key + "." + bound.getKey();
      dictionary.put(inner, convert(bound.getValue()));
      addBound(dictionary, inner, bound.getValue());
    }
  }

  private static List<@Nullable ImmutableLongList> shapes(AttrValue value) {
    List<@Nullable ImmutableLongList> shapes = new ArrayList<>(0);
    if (value.hasTensor()) {
      shapes.add(Constants.shape(value.getTensor().getTensorShape()));
    }
    for (TensorShapeProto shape : value.getList().getShapeList()) {
      shapes.add(Constants.shape(shape));
    }
    return shapes;
  }

  private static Attribute convert(AttrValue value) {
    return switch (value.getValueCase()) {
      case S -> Text.ofBytes(value.getS().toByteArray());
      case I -> Attribute.of(value.getI(), Types.I64);
      case F -> Attribute.Real.of(value.getF());
      case B -> Attribute.of(value.getB());
      case TYPE -> type(value.getTypeValue());
      case SHAPE -> shape(value.getShape());
      case TENSOR -> Constants.attribute(value.getTensor());
      case FUNC -> function(value.getFunc());
      case LIST -> list(value.getList());
      case PLACEHOLDER ->
          new Attribute.Opaque("#tf_type.placeholder<" + Text.of(value.getPlaceholder()) + ">");
      case VALUE_NOT_SET -> Attribute.Unit.PRESENT;
    };
  }

  private static Attribute list(AttrValue.ListValue list) {
    List<Attribute> elements = new ArrayList<>();
    for (ByteString text : list.getSList()) {
      elements.add(Text.ofBytes(text.toByteArray()));
    }
    for (long number : list.getIList()) {
      elements.add(Attribute.of(number, Types.I64));
    }
    for (float number : list.getFList()) {
      elements.add(Attribute.Real.of(number));
    }
    for (boolean flag : list.getBList()) {
      elements.add(Attribute.of(flag));
    }
    for (int type : list.getTypeValueList()) {
      elements.add(type(type));
    }
    for (TensorShapeProto shape : list.getShapeList()) {
      elements.add(shape(shape));
    }
    for (TensorProto tensor : list.getTensorList()) {
      elements.add(Constants.attribute(tensor));
    }
    for (NameAttrList function : list.getFuncList()) {
      elements.add(function(function));
    }
    return Attribute.array(elements);
  }

  private static Attribute type(int type) {
    return new Attribute.OfType(DataTypes.element(type));
  }

  /** An optional function that is left out has an empty name. */
  private static Attribute function(NameAttrList function) {
    String name = function.getName();
    return name.isEmpty() ? Attribute.Unit.PRESENT : new Attribute.Symbol(name);
  }

  private static Attribute shape(TensorShapeProto shape) {
    StringJoiner text = new StringJoiner("x", "#tf_type.shape<", ">");
    if (shape.getUnknownRank()) {
      return new Attribute.Opaque(text.add("*").toString());
    }
    for (TensorShapeProto.Dim dimension : shape.getDimList()) {
      long size = dimension.getSize();
      text.add(size <= Type.Tensor.DYNAMIC ? "?" : Long.toString(size));
    }
    return new Attribute.Opaque(text.toString());
  }
}
