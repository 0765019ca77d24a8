package dev.settle.graph;

import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.primitive.ImmutableLongList;
import org.eclipse.collections.impl.list.mutable.FastList;
import org.jspecify.annotations.Nullable;

/** A constant attached to an op. It is immutable, and {@code toString} gives its MLIR text. */
public sealed interface Attribute
    permits Attribute.Unit,
        Attribute.Bool,
        Attribute.Int,
        Attribute.Real,
        Attribute.Array,
        Attribute.IntArray,
        Attribute.Dense,
        Attribute.Symbol,
        Attribute.OfType,
        Attribute.Opaque,
        Attribute.Foreign,
        Text,
        Attributes {

  /** Returns a string attribute. */
  static Text of(String text) {
    return Text.of(text);
  }

  /** Returns a truth value. */
  static Bool of(boolean value) {
    return new Bool(value);
  }

  /** Returns an integer of the given type. Use {@link #of(boolean)} for {@code i1}. */
  static Int of(long value, Type type) {
    return new Int(BigInteger.valueOf(value), type);
  }

  /** Returns an array of attributes. */
  static Array array(List<? extends Attribute> elements) {
    return new Array(FastList.<Attribute>newList(elements).toImmutable());
  }

  /** Returns the functions that this attribute names, at any depth. */
  default List<Symbol> symbols() {
    return List.of();
  }

  /** Returns the type of a truth value, a number or a dense constant. */
  default Optional<Type> valueType() {
    return Optional.empty();
  }

  /** The attribute whose presence is all that it says. */
  enum Unit implements Attribute {
    PRESENT;

    @Override
    public String toString() {
      return "unit";
    }
  }

  /** A truth value, which is also how an {@code i1} is held. */
  record Bool(boolean value) implements Attribute {
    @Override
    public Optional<Type> valueType() {
      return Optional.of(Types.I1);
    }

    @Override
    public String toString() {
      return Boolean.toString(value);
    }
  }

  /** An integer. The value of a signless type is held signed. */
  record Int(BigInteger value, Type type) implements Attribute {
    // A record's own equals is slow until it is compiled, and a solve calls it from the start.
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Int that && value.equals(that.value) && type.equals(that.type);
    }

    @Override
    public int hashCode() {
      return 31 * value.hashCode() + type.hashCode();
    }

    @Override
    public Optional<Type> valueType() {
      return Optional.of(type);
    }

    @Override
    public String toString() {
      // A BigInteger is spelled by repeated division, which is slow even for a small one.
      return (value.bitLength() < Long.SIZE ? Long.toString(value.longValue()) : value.toString())
          + " : "
          + type;
    }
  }

  /** A float, rounded to its type. Two are equal if their bits are, so NaNs may differ. */
  record Real(double value, Type type) implements Attribute {
    /**
     * Returns an {@code f32} with the bits of {@code number}, which a cast could change in a NaN.
     */
    public static Real of(float number) {
      long bits = Integer.toUnsignedLong(Float.floatToRawIntBits(number));
      return new Real(FloatFormat.SINGLE.fromBits(bits), Types.F32);
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Real that
          && Double.doubleToRawLongBits(value) == Double.doubleToRawLongBits(that.value)
          && type.equals(that.type);
    }

    @Override
    public int hashCode() {
      return 31 * Long.hashCode(Double.doubleToRawLongBits(value)) + type.hashCode();
    }

    @Override
    public Optional<Type> valueType() {
      return Optional.of(type);
    }

    @Override
    public String toString() {
      return Literals.real(value, type) + " : " + type;
    }
  }

  /** A list of attributes. */
  record Array(ImmutableList<Attribute> elements) implements Attribute {
    // A record's own equals takes so much stack that the deepest array in a file overflows it.
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Array that && elements.equals(that.elements);
    }

    @Override
    public int hashCode() {
      return elements.hashCode();
    }

    @Override
    public List<Symbol> symbols() {
      return Attributes.symbolsIn(elements.castToList());
    }

    @Override
    public String toString() {
      return elements.makeString("[", ", ", "]");
    }
  }

  /** A packed list of integers, such as {@code array<i32: 1, 2>}. */
  record IntArray(Type element, ImmutableLongList values) implements Attribute {
    @Override
    public String toString() {
      return "array<" + element + (values.isEmpty() ? "" : ": " + values.makeString(", ")) + ">";
    }
  }

  /** A constant tensor or vector. {@code literal} is what stands in {@code dense<...>}. */
  record Dense(String literal, Type type) implements Attribute {
    @Override
    public Optional<Type> valueType() {
      return Optional.of(type);
    }

    /** Returns the low 64 bits of each integer or truth value listed. A splat gives just one. */
    public ImmutableLongList integers() {
      return Literals.integers(literal, type);
    }

    @Override
    public String toString() {
      return "dense<" + literal + "> : " + type;
    }
  }

  /** The name of a function, after those of the nested modules that hold it, if any. */
  record Symbol(ImmutableList<String> path) implements Attribute {
    /** Names a function of the nearest module. */
    public Symbol(String name) {
      this(FastList.newListWith(name).toImmutable());
    }

    /** Returns the function's own name. */
    public String name() {
      return path.getLast();
    }

    @Override
    public List<Symbol> symbols() {
      return List.of(this);
    }

    @Override
    public String toString() {
      StringBuilder text = new StringBuilder();
      for (int i = 0; i < path.size(); i++) {
        text.append(i == 0 ? "@" : "::@").append(Literals.identifier(path.get(i)));
      }
      return text.toString();
    }
  }

  /** A type used as an attribute. */
  record OfType(Type type) implements Attribute {
    @Override
    public String toString() {
      return type.toString();
    }
  }

  /** An attribute that Settle does not interpret, kept as its text with the functions it names. */
  record Opaque(String text, List<Symbol> symbols) implements Attribute {
    /** Copies the list. */
    public Opaque {
      symbols = List.copyOf(symbols);
    }

    /** Makes one that names no function. */
    public Opaque(String text) {
      this(text, List.of());
    }

    @Override
    public String toString() {
      return text;
    }
  }

  /** An attribute of a reader's own class. Its {@code toString} must give MLIR text. */
  non-sealed interface Foreign extends Attribute {}
}
