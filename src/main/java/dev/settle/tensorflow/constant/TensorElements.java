package dev.settle.tensorflow.constant;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedInputStream;
import dev.settle.graph.Attribute;
import dev.settle.graph.FloatFormat;
import dev.settle.graph.Text;
import dev.settle.graph.Type;
import dev.settle.tensorflow.registry.DataTypes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToLongFunction;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.tensorflow.proto.DataType;
import org.tensorflow.proto.TensorProto;

/**
 * The elements of a TensorProto, in whichever field it stores them. As in TensorFlow, a list that
 * is too short repeats its last element, and an empty one stands for zeros or empty strings.
 */
sealed interface TensorElements {
  /** Returns how many elements are stored, which is at least 1. The rest repeat the last. */
  int stored();

  /** Returns a stored element as MLIR spells it. */
  String spell(int index);

  /** Returns whether a stored element has the same bits as the first. */
  boolean equalsFirst(int index);

  /**
   * Returns the elements of a tensor that should have {@code count} of them, unless it is malformed
   * or MLIR has no literal for its type.
   */
  static Optional<TensorElements> of(TensorProto tensor, long count) {
    return tensor.getDtype() == DataType.DT_STRING
        ? Strings.of(tensor, count)
        : Numbers.of(tensor, count);
  }

  /** Strings of any bytes. */
  record Strings(List<ByteString> values) implements TensorElements {
    static Optional<TensorElements> of(TensorProto tensor, long count) {
      if (!tensor.getTensorContent().isEmpty()) {
        return unpack(tensor.getTensorContent(), count).map(Strings::new);
      }
      List<ByteString> listed = tensor.getStringValList();
      return Optional.of(
          new Strings(
              listed.isEmpty()
                  ? List.of(ByteString.EMPTY)
                  : listed.subList(0, (int) Math.min(count, listed.size()))));
    }

    /** Packed strings are all their lengths, and then all their bytes. */
    private static Optional<List<ByteString>> unpack(ByteString content, long count) {
      CodedInputStream in = content.newCodedInput();
      try {
        IntArrayList lengths = new IntArrayList();
        while (lengths.size() < count) {
          lengths.add(in.readRawVarint32());
        }
        List<ByteString> values = new ArrayList<>();
        for (int length : lengths.toArray()) {
          values.add(ByteString.copyFrom(in.readRawBytes(length)));
        }
        return in.isAtEnd() ? Optional.of(values) : Optional.empty();
      } catch (IOException malformed) {
        return Optional.empty();
      }
    }

    @Override
    public int stored() {
      return values.size();
    }

    @Override
    public String spell(int index) {
      return Text.ofBytes(values.get(index).toByteArray()).toString();
    }

    @Override
    public boolean equalsFirst(int index) {
      return values.get(index).equals(values.get(0));
    }
  }

  /**
   * Truth values and numbers. A complex number has two parts, and any other has one.
   *
   * @param width the bytes of one part
   * @param bits gives each stored part. Bits beyond its width mean nothing.
   */
  record Numbers(DataType type, int parts, int width, int stored, IntToLongFunction bits)
      implements TensorElements {
    private static final HexFormat HEX = HexFormat.of().withUpperCase();

    private record Field(int size, IntToLongFunction bits) {}

    static Optional<TensorElements> of(TensorProto tensor, long count) {
      Optional<Field> listed = listed(tensor);
      if (listed.isEmpty()) {
        return Optional.empty();
      }
      DataType type = tensor.getDtype();
      int parts = type == DataType.DT_COMPLEX64 || type == DataType.DT_COMPLEX128 ? 2 : 1;
      int width = DataTypes.width(DataTypes.element(type)) / parts;
      ByteString content = tensor.getTensorContent();
      if (!content.isEmpty()) {
        int stored = content.size() / (parts * width);
        IntToLongFunction bits = part -> littleEndian(content, part * width, width);
        return stored == count && content.size() % (parts * width) == 0
            ? Optional.of(new Numbers(type, parts, width, stored, bits))
            : Optional.empty();
      }
      int stored = (int) Math.min(count, listed.get().size() / parts);
      return Optional.of(
          stored == 0
              ? new Numbers(type, parts, width, 1, part -> 0)
              : new Numbers(type, parts, width, stored, listed.get().bits()));
    }

    private static Optional<Field> listed(TensorProto tensor) {
      return Optional.ofNullable(
          switch (tensor.getDtype()) {
            case DT_BOOL -> new Field(tensor.getBoolValCount(), i -> tensor.getBoolVal(i) ? 1 : 0);
            case DT_INT4, DT_INT8, DT_INT16, DT_INT32, DT_UINT4, DT_UINT8, DT_UINT16 ->
                new Field(tensor.getIntValCount(), tensor::getIntVal);
            case DT_INT64 -> new Field(tensor.getInt64ValCount(), tensor::getInt64Val);
            case DT_UINT32 -> new Field(tensor.getUint32ValCount(), tensor::getUint32Val);
            case DT_UINT64 -> new Field(tensor.getUint64ValCount(), tensor::getUint64Val);
            case DT_FLOAT8_E5M2, DT_FLOAT8_E4M3FN ->
                new Field(tensor.getFloat8Val().size(), tensor.getFloat8Val()::byteAt);
            case DT_HALF, DT_BFLOAT16 -> new Field(tensor.getHalfValCount(), tensor::getHalfVal);
            case DT_FLOAT -> floats(tensor.getFloatValList());
            case DT_COMPLEX64 -> floats(tensor.getScomplexValList());
            case DT_DOUBLE -> doubles(tensor.getDoubleValList());
            case DT_COMPLEX128 -> doubles(tensor.getDcomplexValList());
            default -> null;
          });
    }

    private static Field floats(List<Float> values) {
      return new Field(values.size(), i -> Float.floatToRawIntBits(values.get(i)));
    }

    private static Field doubles(List<Double> values) {
      return new Field(values.size(), i -> Double.doubleToRawLongBits(values.get(i)));
    }

    private static long littleEndian(ByteString content, int start, int width) {
      long bits = 0;
      for (int i = width - 1; i >= 0; i--) {
        bits = bits << Byte.SIZE | Byte.toUnsignedLong(content.byteAt(start + i));
      }
      return bits;
    }

    @Override
    public boolean equalsFirst(int index) {
      for (int part = 0; part < parts; part++) {
        if (bits.applyAsLong(index * parts + part) != bits.applyAsLong(part)) {
          return false;
        }
      }
      return true;
    }

    @Override
    public String spell(int index) {
      return parts == 1
          ? spellPart(index)
          : "(" + spellPart(2 * index) + "," + spellPart(2 * index + 1) + ")";
    }

    private String spellPart(int part) {
      int spare = Long.SIZE - (isNibble() ? 4 : width * Byte.SIZE);
      long shifted = bits.applyAsLong(part) << spare;
      long unsigned = shifted >>> spare;
      return switch (type) {
        case DT_BOOL -> Boolean.toString(unsigned != 0);
        case DT_INT4, DT_INT8, DT_INT16, DT_INT32, DT_INT64 -> Long.toString(shifted >> spare);
        case DT_UINT4, DT_UINT8, DT_UINT16, DT_UINT32, DT_UINT64 -> Long.toUnsignedString(unsigned);
        case DT_FLOAT8_E5M2, DT_FLOAT8_E4M3FN -> "0x" + HEX.toHexDigits((byte) unsigned);
        case DT_COMPLEX64 -> spellFloat(unsigned, DataType.DT_FLOAT);
        case DT_COMPLEX128 -> spellFloat(unsigned, DataType.DT_DOUBLE);
        default -> spellFloat(unsigned, type);
      };
    }

    private static String spellFloat(long bits, DataType type) {
      Type element = DataTypes.element(type);
      double value = FloatFormat.of(element).orElseThrow().fromBits(bits);
      String typed = new Attribute.Real(value, element).toString();
      return typed.substring(0, typed.indexOf(' '));
    }

    private boolean isNibble() {
      return type == DataType.DT_INT4 || type == DataType.DT_UINT4;
    }

    /** Versions of MLIR differ in how they pack anything less into a string of hex digits. */
    boolean fillsWholeBytes() {
      return type != DataType.DT_BOOL && !isNibble();
    }

    /** Spells {@code count} elements as one string of their little-endian bytes. */
    String spellInHex(int count) {
      long length = 2L * count * parts * width + "\"0x\"".length();
      StringBuilder text = new StringBuilder((int) Math.min(length, Integer.MAX_VALUE));
      text.append("\"0x");
      for (int index = 0; index < count; index++) {
        for (int part = 0; part < parts; part++) {
          long value = bits.applyAsLong(Math.min(index, stored - 1) * parts + part);
          for (int shift = 0; shift < width * Byte.SIZE; shift += Byte.SIZE) {
            int next = (int) (value >>> shift);
            text.append(HEX.toHighHexDigit(next)).append(HEX.toLowHexDigit(next));
          }
        }
      }
      return text.append('"').toString();
    }
  }
}
