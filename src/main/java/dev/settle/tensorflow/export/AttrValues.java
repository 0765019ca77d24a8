package dev.settle.tensorflow.export;

import com.google.protobuf.ByteString;
import com.google.protobuf.TextFormat;
import dev.settle.graph.Attribute;
import dev.settle.graph.Attributes;
import dev.settle.graph.FloatFormat;
import dev.settle.graph.Text;
import dev.settle.graph.Type;
import dev.settle.graph.Types;
import dev.settle.tensorflow.constant.StoredTensor;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.tensorflow.proto.AttrValue;
import org.tensorflow.proto.NameAttrList;
import org.tensorflow.proto.TensorProto;
import org.tensorflow.proto.TensorShapeProto;

/** Converts MLIR's attributes to TensorFlow's. */
final class AttrValues {
  private static final Pattern TF_TYPE =
      Pattern.compile("#tf_type\\.(shape|func|placeholder)<(.*)>", Pattern.DOTALL);
  private static final Pattern TENSOR_PROTO =
      Pattern.compile("#tf_type<tensor_proto ?: ?\"0x(\\p{XDigit}*+)\">.*", Pattern.DOTALL);
  private static final Pattern SIZE = Pattern.compile("\\d{1,18}");
  private static final String TENSOR_PREFIX = "tftensor$";

  private AttrValues() {}

  /** Converts a dictionary. An entry such as {@code f.T} goes into the function value {@code f}. */
  static SortedMap<String, AttrValue> convertAll(Map<String, Attribute> dictionary) {
    NavigableMap<String, Attribute> pending = new TreeMap<>(dictionary);
    SortedMap<String, AttrValue> converted = new TreeMap<>();
    while (!pending.isEmpty()) {
      Map.Entry<String, Attribute> entry = pending.pollFirstEntry();
      converted.put(entry.getKey(), convert(entry.getValue(), entry.getKey(), pending));
    }
    return converted;
  }

  static AttrValue of(long number) {
    return AttrValue.newBuilder().setI(number).build();
  }

  /**
   * Converts the attribute {@code key}, and takes what its functions bind out of {@code others}.
   */
  private static AttrValue convert(
      Attribute attribute, String key, NavigableMap<String, Attribute> others) {
    AttrValue.Builder value = AttrValue.newBuilder();
    if (attribute instanceof Text text) {
      value.setS(ByteString.copyFrom(text.bytes()));
    } else if (attribute instanceof Attribute.Bool flag) {
      value.setB(flag.value());
    } else if (attribute instanceof Attribute.Int number
        && number.value().bitLength() <= Long.SIZE) {
      value.setI(number.value().longValue());
    } else if (attribute instanceof Attribute.Real number) {
      value.setF(toFloat(number));
    } else if (attribute instanceof Attribute.OfType type) {
      value.setTypeValue(TypeProtos.dataType(type.type()));
    } else if (attribute instanceof Attribute.Dense dense) {
      value.setTensor(DenseTensors.convert(dense));
    } else if (attribute instanceof StoredTensor stored) {
      value.setTensor(stored.tensor());
    } else if (attribute instanceof Attribute.Symbol symbol && symbol.path().size() == 1) {
      value.setFunc(function(symbol, takeBound(key, others)));
    } else if (attribute instanceof Attribute.IntArray array) {
      value.getListBuilder().addAllI(array.values().collect(Long::valueOf));
    } else if (attribute instanceof Attribute.Array array) {
      AttrValue.ListValue.Builder list = value.getListBuilder();
      for (int i = 0; i < array.elements().size(); i++) {
        append(list, convert(array.elements().get(i), key + "." + i, others), key);
      }
    } else if (!(attribute instanceof Attribute.Unit)) {
      return dialectAttribute(attribute.toString(), key);
    }
    return value.build();
  }

  /** A cast could change the bits of a NaN. */
  private static float toFloat(Attribute.Real number) {
    FloatFormat single = FloatFormat.of(Types.F32).orElseThrow();
    return number.type().equals(Types.F32)
        ? Float.intBitsToFloat((int) single.toBits(number.value()))
        : (float) number.value();
  }

  private static Map<String, Attribute> takeBound(
      String key, NavigableMap<String, Attribute> others) {
    // A slash is the character after a dot.
    Map<String, Attribute> prefixed = others.subMap(key + ".", key + "/");
    Map<String, Attribute> bound = new TreeMap<>();
    prefixed.forEach((name, value) -> bound.put(name.substring(key.length() + 1), value));
    prefixed.clear();
    return bound;
  }

  private static NameAttrList function(Attribute.Symbol symbol, Map<String, Attribute> bound) {
    return NameAttrList.newBuilder().setName(symbol.name()).putAllAttr(convertAll(bound)).build();
  }

  private static void append(AttrValue.ListValue.Builder list, AttrValue element, String key) {
    switch (element.getValueCase()) {
      case S -> list.addS(element.getS());
      case I -> list.addI(element.getI());
      case F -> list.addF(element.getF());
      case B -> list.addB(element.getB());
      case TYPE -> list.addTypeValue(element.getTypeValue());
      case SHAPE -> list.addShape(element.getShape());
      case TENSOR -> list.addTensor(element.getTensor());
      case FUNC -> list.addFunc(element.getFunc());
      // A unit is how an optional function that is left out is read.
      case VALUE_NOT_SET -> list.addFunc(NameAttrList.getDefaultInstance());
      case LIST, PLACEHOLDER ->
          throw new Unwritable("the list '" + key + "' holds a list or a placeholder");
    }
  }

  private static AttrValue dialectAttribute(String text, String key) {
    AttrValue.Builder value = AttrValue.newBuilder();
    Matcher proto = TENSOR_PROTO.matcher(text);
    if (proto.matches()) {
      return value.setTensor(tensorProto(proto.group(1), key)).build();
    }
    Matcher known = TF_TYPE.matcher(text);
    if (known.matches() && known.group(1).equals("shape")) {
      return value.setShape(shape(known.group(2).replace(" ", ""), key)).build();
    }
    List<Attribute> parts = known.matches() ? TypeProtos.parseList(known.group(2)) : List.of();
    if (parts.size() == 1 && parts.get(0) instanceof Text name) {
      return value.setPlaceholder(name.text()).build();
    }
    if (parts.size() == 2
        && parts.get(0) instanceof Attribute.Symbol symbol
        && parts.get(1) instanceof Attributes bound) {
      return value.setFunc(function(symbol, bound.toMap())).build();
    }
    throw new Unwritable(
        "TensorFlow has no attribute like '" + key + "' = " + Unwritable.quote(text));
  }

  private static TensorShapeProto shape(String sizes, String key) {
    TensorShapeProto.Builder shape = TensorShapeProto.newBuilder();
    if (sizes.isEmpty() || sizes.equals("*")) {
      return shape.setUnknownRank(!sizes.isEmpty()).build();
    }
    for (String size : sizes.split("x", -1)) {
      if (!size.equals("?") && !SIZE.matcher(size).matches()) {
        throw new Unwritable("the shape in '" + key + "' is malformed");
      }
      shape.addDimBuilder().setSize(size.equals("?") ? Type.Tensor.DYNAMIC : Long.parseLong(size));
    }
    return shape.build();
  }

  /** The digits spell a TensorProto in text format, after a prefix. */
  private static TensorProto tensorProto(String digits, String key) {
    try {
      String text = ByteString.copyFrom(HexFormat.of().parseHex(digits)).toStringUtf8();
      if (text.startsWith(TENSOR_PREFIX)) {
        return TextFormat.parse(text.substring(TENSOR_PREFIX.length()), TensorProto.class);
      }
    } catch (TextFormat.ParseException | IllegalArgumentException malformed) {
      throw new Unwritable("the tensor in '" + key + "' is malformed: " + malformed.getMessage());
    }
    throw new Unwritable("the tensor in '" + key + "' does not start with " + TENSOR_PREFIX);
  }
}
