package dev.settle.graph;

import java.util.List;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.primitive.ImmutableLongList;
import org.eclipse.collections.impl.factory.primitive.LongLists;
import org.eclipse.collections.impl.list.mutable.FastList;
import org.jspecify.annotations.Nullable;

/** The type of a value. Types are immutable, and {@code toString} gives their MLIR text. */
public sealed interface Type {
  /** Returns whether a value of this type only orders ops, and holds no data. */
  default boolean isControl() {
    return this instanceof Control;
  }

  /** Returns the type of a tensor's elements, or this type if it is no tensor. */
  default Type element() {
    return this;
  }

  /** Returns a tensor type of known rank. {@link Tensor#DYNAMIC} marks an unknown size. */
  static Tensor tensor(Type element, long... shape) {
    return new Tensor(LongLists.immutable.of(shape), element);
  }

  /** Returns a tensor type of unknown rank. */
  static Tensor unranked(Type element) {
    return new Tensor(null, element);
  }

  /** Returns the type of a function. */
  static Signature function(List<Type> inputs, List<Type> results) {
    return new Signature(
        FastList.newList(inputs).toImmutable(), FastList.newList(results).toImmutable());
  }

  /** A signless integer of {@code width} bits. */
  record Int(int width) implements Type {
    // A record's own equals is slow until it is compiled, and a solve calls it from the start.
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Int that && width == that.width;
    }

    @Override
    public int hashCode() {
      return width;
    }

    @Override
    public String toString() {
      return "i" + width;
    }
  }

  /** A tensor, whose {@code shape} is null if even its rank is unknown. */
  record Tensor(@Nullable ImmutableLongList shape, Type element) implements Type {
    /** The size of a dimension that is not known. */
    public static final long DYNAMIC = -1;

    @Override
    public String toString() {
      StringBuilder text = new StringBuilder("tensor<");
      if (shape == null) {
        text.append("*x");
      } else {
        shape.forEach(size -> text.append(size == DYNAMIC ? "?" : size).append('x'));
      }
      return text.append(element).append('>').toString();
    }
  }

  /** The type of a function. */
  record Signature(ImmutableList<Type> inputs, ImmutableList<Type> results) implements Type {
    // A record's own equals takes so much stack that the deepest type in a file overflows it.
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Signature that
          && inputs.equals(that.inputs)
          && results.equals(that.results);
    }

    @Override
    public int hashCode() {
      return 31 * inputs.hashCode() + results.hashCode();
    }

    @Override
    public String toString() {
      boolean bare = results.size() == 1 && !(results.get(0) instanceof Signature);
      return inputs.makeString("(", ", ", ") -> ")
          + (bare ? results.get(0) : results.makeString("(", ", ", ")"));
    }
  }

  /** The type of a value that only orders ops. A dialect says which of its types are such. */
  record Control(String text) implements Type {
    @Override
    public String toString() {
      return text;
    }
  }

  /** Any other type, kept as its text: {@code f32}, {@code ui8}, {@code !dialect.name}. */
  record Named(String text) implements Type {
    // A record's own equals is slow until it is compiled, and a solve calls it from the start.
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Named that && text.equals(that.text);
    }

    @Override
    public int hashCode() {
      return text.hashCode();
    }

    @Override
    public String toString() {
      return text;
    }
  }
}
