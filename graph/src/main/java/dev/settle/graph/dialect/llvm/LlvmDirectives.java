package dev.settle.graph.dialect.llvm;

import dev.settle.graph.Attribute;
import dev.settle.graph.Block;
import dev.settle.graph.ShapedType;
import dev.settle.graph.Type;
import dev.settle.graph.Types;
import dev.settle.graph.Value;
import dev.settle.graph.dialect.ods.Directive;
import dev.settle.graph.dialect.ods.Slot;
import dev.settle.graph.fold.Width;
import dev.settle.graph.mlir.syntax.OpParser;
import dev.settle.graph.mlir.syntax.OpPrinter;
import dev.settle.graph.mlir.syntax.Tokens;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import org.eclipse.collections.api.list.primitive.ImmutableLongList;
import org.eclipse.collections.impl.factory.primitive.LongLists;
import org.eclipse.collections.impl.list.mutable.primitive.LongArrayList;

/** The {@code custom<...>} parts of LLVM's formats. */
final class LlvmDirectives {
  private LlvmDirectives() {}

  static Optional<Directive> of(String name) {
    Directive directive =
        switch (name) {
          case "GEPIndices" -> new Indices();
          case "InsertExtractValueElementType" -> new MemberType();
          case "ShuffleType" -> new ShuffleType();
          case "SwitchOpCases" -> new SwitchCases();
          case "IndirectBrOpSucessors" -> new Destinations();
          case "OpBundles" -> new OperandBundles.AsDirective();
          default -> null;
        };
    return Optional.ofNullable(directive);
  }

  private static ImmutableLongList numbers(Slot slot) {
    return slot.attribute().orElse(null) instanceof Attribute.IntArray array
        ? array.values()
        : LongLists.immutable.empty();
  }

  /** The indices of {@code llvm.getelementptr}, each a number or a value. */
  private static final class Indices implements Directive {
    /** Holds the place of a value among the numbers. */
    private static final long VALUE = Integer.MIN_VALUE;

    @Override
    public void parse(OpParser parser, List<Slot> slots) {
      Tokens in = parser.tokens();
      LongArrayList indices = new LongArrayList();
      for (boolean more = in.peek() != ']'; more; more = in.accept(',')) {
        if (in.peek() == '%') {
          slots.get(0).add(parser.reference());
          indices.add(VALUE);
        } else {
          indices.add(
              in.accept('-') ? -in.natural(Integer.MAX_VALUE) : in.natural(Integer.MAX_VALUE));
        }
      }
      slots.get(1).set(new Attribute.IntArray(Types.I32, indices.toImmutable()));
    }

    @Override
    public boolean print(OpPrinter out, List<Slot> slots) {
      ImmutableLongList indices = numbers(slots.get(1));
      if (indices.count(index -> index == VALUE) != slots.get(0).size()) {
        return false;
      }
      Iterator<Value> values = slots.get(0).values().iterator();
      for (int i = 0; i < indices.size(); i++) {
        out.add(i == 0 ? "" : ", ");
        if (indices.get(i) == VALUE) {
          out.value(values.next());
        } else {
          out.add(indices.get(i));
        }
      }
      return true;
    }
  }

  /** The type of the member that is inserted or extracted, which the text leaves out. */
  private static final class MemberType implements Directive {
    @Override
    public void parse(OpParser parser, List<Slot> slots) {
      String problem =
          "'%s' has no member at %s".formatted(slots.get(1).types().get(0), numbers(slots.get(2)));
      slots.get(0).addType(member(slots).orElseThrow(() -> parser.error(problem)));
    }

    @Override
    public boolean print(OpPrinter out, List<Slot> slots) {
      return member(slots).stream().toList().equals(slots.get(0).types());
    }

    private static Optional<Type> member(List<Slot> slots) {
      return LlvmTypes.memberAt(slots.get(1).types().get(0), numbers(slots.get(2)));
    }
  }

  /** The result of {@code llvm.shufflevector}, which is as long as its mask. */
  private static final class ShuffleType implements Directive {
    @Override
    public void parse(OpParser parser, List<Slot> slots) {
      slots.get(1).addType(result(slots).orElseThrow(() -> parser.error("expected a vector type")));
    }

    @Override
    public boolean print(OpPrinter out, List<Slot> slots) {
      return result(slots).stream().toList().equals(slots.get(1).types());
    }

    private static Optional<Type> result(List<Slot> slots) {
      ImmutableLongList shape = LongLists.immutable.of(numbers(slots.get(2)).size());
      return ShapedType.of(slots.get(0).types().get(0), ShapedType.Kind.VECTOR)
          .filter(vector -> vector.rank() == 1)
          .map(vector -> vector.withShape(shape, vector.scalable()).type());
    }
  }

  /** {@code [1: ^a, 2: ^b(%x : i32)]}. */
  private static final class SwitchCases implements Directive {
    @Override
    public void parse(OpParser parser, List<Slot> slots) {
      Tokens in = parser.tokens();
      if (!(slots.get(0).types().get(0) instanceof Type.Int type)) {
        throw parser.error("the selector must be an integer");
      }
      StringJoiner values = new StringJoiner(", ", "[", "]");
      for (boolean more = in.opens('[', ']'); more; more = in.continues(']')) {
        values.add(parser.integer(type).toString());
        in.expect(':');
        slots.get(2).readSuccessor();
        TypedOperands.parsePassed(parser).addTo(slots.get(3), slots.get(4));
      }
      if (slots.get(2).size() > 0) {
        slots.get(1).set(new Attribute.Dense(values.toString(), typeOfCases(slots)));
      }
    }

    @Override
    public boolean print(OpPrinter out, List<Slot> slots) {
      List<Block> blocks = slots.get(2).successors();
      if (blocks.isEmpty()) {
        out.add("[]");
        return slots.get(1).attribute().isEmpty();
      }
      if (!(slots.get(1).attribute().orElse(null) instanceof Attribute.Dense cases)
          || !cases.type().equals(typeOfCases(slots))
          || Width.ofRange(cases.type()).isEmpty()) {
        return false;
      }
      // A list of equal values is written as one.
      ImmutableLongList values = cases.integers();
      List<List<Value>> passed = slots.get(3).groups();
      out.add("[").indent(1);
      for (int i = 0; i < blocks.size(); i++) {
        out.add(i == 0 ? "" : ",").newLine().add(values.get(Math.min(i, values.size() - 1)));
        TypedOperands.printSuccessor(out.add(": "), blocks.get(i), passed.get(i));
      }
      out.indent(-1).newLine().add("]");
      return true;
    }

    private static Type typeOfCases(List<Slot> slots) {
      ImmutableLongList shape = LongLists.immutable.of(slots.get(2).size());
      return new ShapedType(ShapedType.Kind.VECTOR, shape, slots.get(0).types().get(0)).type();
    }
  }

  /** {@code [^a, ^b(%x : i32)]}. */
  private static final class Destinations implements Directive {
    @Override
    public void parse(OpParser parser, List<Slot> slots) {
      Tokens in = parser.tokens();
      for (boolean more = in.opens('[', ']'); more; more = in.continues(']')) {
        slots.get(1).readSuccessor();
        TypedOperands.parsePassed(parser).addTo(slots.get(2), slots.get(3));
      }
    }

    @Override
    public boolean print(OpPrinter out, List<Slot> slots) {
      List<Block> blocks = slots.get(1).successors();
      List<List<Value>> passed = slots.get(2).groups();
      out.add("[");
      for (int i = 0; i < blocks.size(); i++) {
        TypedOperands.printSuccessor(out.add(i == 0 ? "" : ", "), blocks.get(i), passed.get(i));
      }
      out.add("]");
      return true;
    }
  }
}
