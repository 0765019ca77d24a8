package dev.settle.tensorflow.registry;

import dev.settle.graph.Type;
import dev.settle.graph.Types;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.tensorflow.proto.DataType;

/** Facts about TensorFlow's element types, and their MLIR spelling. */
public final class DataTypes {
  /** A reference type's number is that of its base type plus this. */
  private static final int REFERENCE_OFFSET = 100;

  private static final String DIALECT = "!tf_type.";
  private static final Type UNKNOWN = new Type.Named(DIALECT + "unknown");
  private static final Map<DataType, Type> ELEMENTS = new EnumMap<>(DataType.class);
  private static final Map<String, Integer> WIDTHS = new HashMap<>();
  private static final Map<Integer, Type> BY_NUMBER = new HashMap<>();
  private static final Map<Type, Integer> NUMBERS = new HashMap<>();

  /** A type of some later TensorFlow is spelled with its number. */
  private static final Pattern NUMBERED = Pattern.compile("!tf_type\\.unknown<(-?\\d{1,9})>");

  static {
    add(DataType.DT_BOOL, Types.I1, "bool", 1);
    add(DataType.DT_INT4, new Type.Int(4), "int4", 1);
    add(DataType.DT_INT8, new Type.Int(8), "int8", 1);
    add(DataType.DT_INT16, new Type.Int(16), "int16", 2);
    add(DataType.DT_INT32, Types.I32, "int32", 4);
    add(DataType.DT_INT64, Types.I64, "int64", 8);
    add(DataType.DT_UINT4, new Type.Named("ui4"), "uint4", 1);
    add(DataType.DT_UINT8, new Type.Named("ui8"), "uint8", 1);
    add(DataType.DT_UINT16, new Type.Named("ui16"), "uint16", 2);
    add(DataType.DT_UINT32, new Type.Named("ui32"), "uint32", 4);
    add(DataType.DT_UINT64, new Type.Named("ui64"), "uint64", 8);
    add(DataType.DT_FLOAT8_E5M2, new Type.Named("f8E5M2"), "float8e5m2", 1);
    add(DataType.DT_FLOAT8_E4M3FN, new Type.Named("f8E4M3FN"), "float8e4m3fn", 1);
    add(DataType.DT_HALF, new Type.Named("f16"), "half", 2);
    add(DataType.DT_BFLOAT16, new Type.Named("bf16"), "bfloat16", 2);
    add(DataType.DT_FLOAT, Types.F32, "f32", 4);
    add(DataType.DT_DOUBLE, new Type.Named("f64"), "f64", 8);
    add(DataType.DT_COMPLEX64, new Type.Named("complex<f32>"), "complex64", 8);
    add(DataType.DT_COMPLEX128, new Type.Named("complex<f64>"), "complex128", 16);
    addDialect(DataType.DT_QINT8, 1);
    addDialect(DataType.DT_QUINT8, 1);
    addDialect(DataType.DT_QINT16, 2);
    addDialect(DataType.DT_QUINT16, 2);
    addDialect(DataType.DT_QINT32, 4);
    addDialect(DataType.DT_STRING, 0);
    addDialect(DataType.DT_RESOURCE, 0);
    addDialect(DataType.DT_VARIANT, 0);
    // These are newer than the generated enum.
    add(26, new Type.Named("f8E4M3FNUZ"), "float8e4m3fnuz", 1);
    add(27, new Type.Named("f8E4M3B11FNUZ"), "float8e4m3b11fnuz", 1);
    add(28, new Type.Named("f8E5M2FNUZ"), "float8e5m2fnuz", 1);
    add(31, new Type.Int(2), "int2", 1);
    add(32, new Type.Named("ui2"), "uint2", 1);
    NUMBERS.put(UNKNOWN, DataType.DT_INVALID_VALUE);
    BY_NUMBER.put(DataType.DT_INVALID_VALUE, UNKNOWN);
  }

  private DataTypes() {}

  private static void addDialect(DataType type, int width) {
    add(type, new Type.Named(DIALECT.concat(name(type))), name(type), width);
  }

  private static void add(DataType type, Type element, String referenceStem, int width) {
    add(type.getNumber(), element, referenceStem, width);
    ELEMENTS.put(type, element);
    ELEMENTS.put(reference(type), element(reference(type.getNumber())));
  }

  private static void add(int number, Type element, String referenceStem, int width) {
    Type reference = new Type.Named(DIALECT.concat(referenceStem).concat("ref"));
    BY_NUMBER.put(number, element);
    BY_NUMBER.put(reference(number), reference);
    NUMBERS.put(element, number);
    NUMBERS.put(reference, reference(number));
    WIDTHS.put(element.toString(), width);
    WIDTHS.put(reference.toString(), width);
  }

  /** Returns whether this is the type of a TensorFlow 1 variable, such as {@code DT_FLOAT_REF}. */
  public static boolean isReference(DataType type) {
    return type != DataType.UNRECOGNIZED && type.getNumber() > REFERENCE_OFFSET;
  }

  /** Returns whether a tensor of this type stands for a variable: a resource or a reference. */
  public static boolean isHandle(DataType type) {
    return type == DataType.DT_RESOURCE || isReference(type);
  }

  /** Returns whether this is a reference type, or a tensor of one. */
  public static boolean isReference(Type type) {
    return type.element() instanceof Type.Named named
        && named.text().startsWith(DIALECT)
        && named.text().endsWith("ref");
  }

  /** Returns whether this is the string type, or a tensor of it. */
  public static boolean isString(Type type) {
    return type.element().equals(element(DataType.DT_STRING));
  }

  /** Returns the tensor type that a tensor of references holds, and any other type as it is. */
  public static Type referent(Type type) {
    for (Map.Entry<DataType, Type> known : ELEMENTS.entrySet()) {
      if (type instanceof Type.Tensor tensor && tensor.element().equals(known.getValue())) {
        return new Type.Tensor(tensor.shape(), element(base(known.getKey())));
      }
    }
    return type;
  }

  /** Returns the type that a reference refers to, and any other type as it is. */
  public static DataType base(DataType type) {
    return isReference(type) ? shifted(type, -REFERENCE_OFFSET) : type;
  }

  /** Returns the type's name as TensorFlow's messages spell it: {@code float}, {@code int32}. */
  public static String name(DataType type) {
    return type.name().replace("DT_", "").toLowerCase(Locale.ROOT);
  }

  /** Returns the reference to a type, as a variable gives it. */
  public static DataType reference(DataType type) {
    return type == DataType.UNRECOGNIZED ? type : shifted(type, REFERENCE_OFFSET);
  }

  private static DataType shifted(DataType type, int offset) {
    return Objects.requireNonNullElse(DataType.forNumber(type.getNumber() + offset), type);
  }

  public static Type element(DataType type) {
    return ELEMENTS.getOrDefault(type, UNKNOWN);
  }

  /** Returns the element type that a {@code DataType} number stands for. */
  public static Type element(int number) {
    Type known = BY_NUMBER.get(number);
    return known == null ? new Type.Named(UNKNOWN + "<" + number + ">") : known;
  }

  /** Returns the {@code DataType} number of an element type, unless TensorFlow has no such type. */
  public static OptionalInt number(Type element) {
    Integer known = NUMBERS.get(element);
    if (known != null) {
      return OptionalInt.of(known);
    }
    String text = element.toString();
    for (DataType holder : List.of(DataType.DT_RESOURCE, DataType.DT_VARIANT)) {
      if (text.startsWith(element(holder) + "<")) {
        return OptionalInt.of(holder.getNumber());
      }
    }
    Matcher numbered = NUMBERED.matcher(text);
    return numbered.matches()
        ? OptionalInt.of(Integer.parseInt(numbered.group(1)))
        : OptionalInt.empty();
  }

  /** Is {@link #reference(DataType)} for a type's number. */
  public static int reference(int number) {
    return base(number) + REFERENCE_OFFSET;
  }

  /** Is {@link #base(DataType)} for a type's number. */
  public static int base(int number) {
    return number > REFERENCE_OFFSET ? number - REFERENCE_OFFSET : number;
  }

  /** Returns the bytes of one element, or 0 if that varies or is unknown. */
  public static int width(Type element) {
    return WIDTHS.getOrDefault(element.toString(), 0);
  }
}
