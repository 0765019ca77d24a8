package dev.settle.tensorflow.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.ByteString;
import dev.settle.graph.Attribute;
import dev.settle.graph.FloatFormat;
import dev.settle.graph.Type;
import dev.settle.graph.Types;
import dev.settle.tensorflow.registry.DataTypes;
import java.math.BigInteger;
import java.util.HexFormat;
import java.util.Optional;
import java.util.StringTokenizer;
import org.tensorflow.proto.DataType;
import org.tensorflow.proto.TensorProto;
import org.tensorflow.proto.TensorShapeProto;

/** Converts {@code dense<...>} constants. A splat stays one element, however large its shape. */
final class DenseTensors {
  private final String literal;
  private final TensorProto.Builder tensor;

  /** The type of an element or, if that is complex, of each of its two parts. */
  private final Type part;

  private final int partWidth;
  private final int elementWidth;

  private DenseTensors(Attribute.Dense dense) {
    literal = dense.literal();
    tensor =
        TensorProto.newBuilder()
            .setTensorShape(TypeProtos.shape(dense.type()))
            .setDtypeValue(TypeProtos.baseType(dense.type()));
    Type element = DataTypes.element(tensor.getDtypeValue());
    part =
        switch (tensor.getDtype()) {
          case DT_COMPLEX64 -> Types.F32;
          case DT_COMPLEX128 -> DataTypes.element(DataType.DT_DOUBLE);
          default -> element;
        };
    partWidth = DataTypes.width(part);
    elementWidth = DataTypes.width(element);
  }

  static TensorProto convert(Attribute.Dense dense) {
    try {
      return new DenseTensors(dense).convert();
    } catch (IllegalArgumentException malformed) {
      throw new Unwritable("the elements of " + Unwritable.quote(dense) + " do not fit its type");
    }
  }

  private TensorProto convert() {
    if (literal.isEmpty() || count() == 0) {
      return tensor.build();
    }
    if (tensor.getDtype() == DataType.DT_STRING) {
      addStrings();
      return tensor.build();
    }
    if (elementWidth == 0) {
      throw new IllegalArgumentException();
    }
    ByteString content = literal.startsWith("\"0x") ? fromHex() : fromNumbers();
    if (content.size() == elementWidth) {
      for (int start = 0; start < elementWidth; start += partWidth) {
        addPart(littleEndian(content.substring(start, start + partWidth)));
      }
    } else if (content.size() == count() * elementWidth) {
      tensor.setTensorContent(content);
    } else {
      throw new IllegalArgumentException();
    }
    return tensor.build();
  }

  /** Returns the number of elements, as a double because it may overflow a long. */
  private double count() {
    double count = 1;
    for (TensorShapeProto.Dim dimension : tensor.getTensorShape().getDimList()) {
      count *= (double) dimension.getSize();
    }
    return count;
  }

  /** The reader has spelled each string with no escapes but {@code \\} and two hex digits. */
  private void addStrings() {
    byte[] text = literal.getBytes(UTF_8);
    for (int at = 0; at < text.length; at++) {
      if (text[at] != '"') {
        continue;
      }
      ByteString.Output bytes = ByteString.newOutput();
      for (at++; text[at] != '"'; at++) {
        if (text[at] != '\\') {
          bytes.write(text[at]);
        } else if (HexFormat.isHexDigit(text[++at])) {
          bytes.write(HexFormat.fromHexDigit(text[at]) << 4 | HexFormat.fromHexDigit(text[++at]));
        } else {
          bytes.write(text[at]);
        }
      }
      tensor.addStringVal(bytes.toByteString());
    }
    if (tensor.getStringValCount() == 0) {
      throw new IllegalArgumentException();
    }
  }

  private ByteString fromHex() {
    byte[] bytes = HexFormat.of().parseHex(literal, "\"0x".length(), literal.length() - 1);
    if (tensor.getDtype() != DataType.DT_BOOL) {
      return ByteString.copyFrom(bytes);
    }
    // MLIR packs truth values, a bit each. One byte for more than eight of them is a splat.
    int count = count() > (double) bytes.length * Byte.SIZE ? 1 : (int) count();
    byte[] unpacked = new byte[count];
    for (int i = 0; i < count; i++) {
      unpacked[i] = (byte) (bytes[i / Byte.SIZE] >> (i % Byte.SIZE) & 1);
    }
    return ByteString.copyFrom(unpacked);
  }

  private ByteString fromNumbers() {
    ByteString.Output content = ByteString.newOutput();
    Optional<FloatFormat> ieee = FloatFormat.of(part);
    Optional<Float8> float8 = Float8.of(part);
    for (StringTokenizer numbers = new StringTokenizer(literal, "[](), ");
        numbers.hasMoreTokens(); ) {
      long bits = bits(numbers.nextToken(), ieee, float8);
      for (int i = 0; i < partWidth; i++) {
        content.write((int) (bits >>> (i * Byte.SIZE)));
      }
    }
    return content.toByteString();
  }

  private static long bits(String number, Optional<FloatFormat> ieee, Optional<Float8> float8) {
    if (number.equals("true") || number.equals("false")) {
      return number.equals("true") ? 1 : 0;
    }
    if (number.contains("0x")) {
      return new BigInteger(number.replace("0x", ""), 16).longValue();
    }
    if (ieee.isPresent()) {
      return ieee.get().toBits(ieee.get().round(Double.parseDouble(number)));
    }
    return float8.isPresent()
        ? float8.get().nearest(Double.parseDouble(number))
        : new BigInteger(number).longValue();
  }

  private static long littleEndian(ByteString bytes) {
    long bits = 0;
    for (int i = bytes.size() - 1; i >= 0; i--) {
      bits = bits << Byte.SIZE | Byte.toUnsignedLong(bytes.byteAt(i));
    }
    return bits;
  }

  /** Adds to the list that TensorFlow has for the type. It repeats the last element. */
  private void addPart(long bits) {
    switch (tensor.getDtype()) {
      case DT_BOOL -> tensor.addBoolVal(bits != 0);
      case DT_INT64 -> tensor.addInt64Val(bits);
      case DT_UINT32 -> tensor.addUint32Val((int) bits);
      case DT_UINT64 -> tensor.addUint64Val(bits);
      case DT_HALF, DT_BFLOAT16 -> tensor.addHalfVal((int) bits);
      case DT_FLOAT -> tensor.addFloatVal(Float.intBitsToFloat((int) bits));
      case DT_COMPLEX64 -> tensor.addScomplexVal(Float.intBitsToFloat((int) bits));
      case DT_DOUBLE -> tensor.addDoubleVal(Double.longBitsToDouble(bits));
      case DT_COMPLEX128 -> tensor.addDcomplexVal(Double.longBitsToDouble(bits));
      case DT_INT16, DT_QINT16 -> tensor.addIntVal((short) bits);
      default -> {
        if (Float8.of(part).isPresent()) {
          tensor.setFloat8Val(ByteString.copyFrom(new byte[] {(byte) bits}));
        } else {
          boolean isSigned = part instanceof Type.Int || tensor.getDtype() == DataType.DT_QINT8;
          tensor.addIntVal(isSigned && partWidth == 1 ? (byte) bits : (int) bits);
        }
      }
    }
  }
}
