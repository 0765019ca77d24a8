package dev.settle.graph.mlir.parse;

import dev.settle.graph.Attribute;
import dev.settle.graph.ShapedType;
import dev.settle.graph.ShapedType.Kind;
import dev.settle.graph.Type;
import dev.settle.graph.Types;
import dev.settle.graph.affine.AffineMap;
import dev.settle.graph.affine.AffineNormalForm;
import dev.settle.graph.mlir.text.Grammar;
import java.util.HashMap;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Supplier;
import org.eclipse.collections.api.list.primitive.ImmutableLongList;
import org.eclipse.collections.impl.list.mutable.primitive.LongArrayList;
import org.eclipse.collections.impl.set.mutable.primitive.IntHashSet;
import org.jspecify.annotations.Nullable;

/**
 * Reads the builtin types that hold other types, from just after their keyword. Most are compared
 * as text, so each type gets one spelling: the one that MLIR prints, without defaults.
 */
final class CompositeTypes {
  private final Scanner in;
  private final Aliases aliases;
  private final Supplier<Type> types;
  private final Supplier<Attribute> attributes;

  /** The first spelling of each layout, by its normal form. */
  private final Map<AffineMap, AffineMap> layouts = new HashMap<>();

  CompositeTypes(
      Scanner in, Aliases aliases, Supplier<Type> types, Supplier<Attribute> attributes) {
    this.in = in;
    this.aliases = aliases;
    this.types = types;
    this.attributes = attributes;
  }

  Type complex() {
    in.expect('<');
    Type type = new Type.Named("complex<" + member() + ">");
    in.expect('>');
    return type;
  }

  Type tuple() {
    StringJoiner text = new StringJoiner(", ", "tuple<", ">");
    for (boolean more = in.opens('<', '>'); more; more = in.continues('>')) {
      text.add(member());
    }
    return new Type.Named(text.toString());
  }

  private String member() {
    int start = in.next();
    return aliases.spellFrom(types.get(), start);
  }

  Type shaped(Kind kind) {
    in.expect('<');
    IntHashSet scalable = new IntHashSet(0);
    ImmutableLongList shape = shape(kind, scalable);
    int start = in.next();
    Type element = types.get();
    if (kind == Kind.TENSOR && in.accept('>')) {
      return new Type.Tensor(shape, element);
    }
    aliases.spellFrom(element, start);
    String layout = "";
    String memorySpace = "";
    if (kind != Kind.VECTOR && in.accept(',')) {
      start = in.next();
      Attribute first = attributes.get();
      if (kind == Kind.TENSOR) {
        if (shape == null) {
          throw in.source.error(start, "a tensor of unknown rank cannot have an encoding");
        }
        layout = aliases.spellFrom(first, start);
      } else if (in.accept(',')) {
        layout = layout(first, shape, start);
        start = in.next();
        memorySpace = memorySpace(attributes.get(), start);
      } else if (first instanceof AffineMap || isStrided(first)) {
        layout = layout(first, shape, start);
      } else {
        memorySpace = memorySpace(first, start);
      }
    }
    in.expect('>');
    return new ShapedType(kind, shape, scalable.toImmutable(), element, layout, memorySpace).type();
  }

  private @Nullable ImmutableLongList shape(Kind kind, IntHashSet scalable) {
    boolean isVector = kind == Kind.VECTOR;
    if (!isVector && in.accept('*')) {
      in.expect('x');
      return null;
    }
    LongArrayList shape = new LongArrayList();
    while (Grammar.isDigit(in.peek()) || in.peek() == (isVector ? '[' : '?')) {
      if (in.accept('[')) {
        scalable.add(shape.size());
        shape.add(in.decimal(Long.MAX_VALUE));
        in.expect(']');
      } else {
        shape.add(in.accept('?') ? ShapedType.DYNAMIC : in.decimal(Long.MAX_VALUE));
      }
      in.expect('x');
    }
    return shape.toImmutable();
  }

  private String layout(Attribute layout, @Nullable ImmutableLongList shape, int start) {
    if (shape == null) {
      throw in.source.error(start, "a memref of unknown rank cannot have a layout");
    }
    checkLayout(layout, shape.size(), start);
    if (!(layout instanceof AffineMap map)) {
      return aliases.spellFrom(layout, start);
    }
    AffineMap normal = AffineNormalForm.of(map);
    boolean isIdentity = normal.results().equals(AffineMap.identity(shape.size()).results());
    return isIdentity
        ? ""
        : aliases.spellFrom(layouts.computeIfAbsent(normal, unused -> map), start);
  }

  /** A dialect's attribute may be a layout too, of a rank that only the dialect knows. */
  private void checkLayout(Attribute layout, int rank, int start) {
    int layoutRank = rank;
    if (layout instanceof AffineMap map) {
      layoutRank = map.dimCount();
    } else if (isStrided(layout)) {
      layoutRank = strideCount(layout.toString());
    } else if (!layout.toString().startsWith("#")) {
      throw in.source.expected(start, "a layout before the memory space");
    }
    if (layoutRank != rank) {
      throw in.source.error(
          start, "the layout has rank " + layoutRank + ", but the memref has rank " + rank);
    }
  }

  private static boolean isStrided(Attribute attribute) {
    return attribute.toString().startsWith("strided<");
  }

  private static int strideCount(String layout) {
    String strides = layout.substring(layout.indexOf('[') + 1, layout.indexOf(']'));
    return strides.isEmpty() ? 0 : strides.split(",", -1).length;
  }

  private String memorySpace(Attribute space, int start) {
    if (space instanceof Attribute.Int number && number.value().signum() == 0) {
      return "";
    }
    return space instanceof Attribute.Int number && number.type().equals(Types.I64)
        ? number.value().toString()
        : aliases.spellFrom(space, start);
  }
}
