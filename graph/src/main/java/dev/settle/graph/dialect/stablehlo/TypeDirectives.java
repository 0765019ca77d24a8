package dev.settle.graph.dialect.stablehlo;

import dev.settle.graph.Builder;
import dev.settle.graph.Op;
import dev.settle.graph.ShapedType;
import dev.settle.graph.Type;
import dev.settle.graph.dialect.ods.Directive;
import dev.settle.graph.dialect.ods.Slot;
import dev.settle.graph.mlir.syntax.OpParser;
import dev.settle.graph.mlir.syntax.OpPrinter;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * The directives that write an op's types briefly, and as a function type where that will not do.
 */
final class TypeDirectives {
  private TypeDirectives() {}

  static Optional<Directive> of(String name) {
    Directive directive =
        switch (name) {
          case "SameOperandsAndResultType" -> new Same();
          case "VariadicSameOperandsAndResultType" -> new VariadicSame();
          case "ComplexOpType" -> new Complex();
          case "SelectOpType" -> new Select();
          case "TupleOpType" -> new Tuple();
          case "PairwiseOpType" -> new Pairwise();
          default -> null;
        };
    return Optional.ofNullable(directive);
  }

  /** Types for some slots of operands, and then one result. */
  private interface Abbreviation extends Directive {
    /** Returns the types of {@code count} operands, given the result's, if they follow from it. */
    Optional<List<Type>> operands(Type result, int count);

    @Override
    default void parse(OpParser parser, List<Slot> slots) {
      int count = slots.size() - 1;
      Type.Signature signature = read(parser, count);
      for (int i = 0; i < count; i++) {
        slots.get(i).addType(signature.inputs().get(i));
      }
      slots.get(count).addType(signature.results().get(0));
    }

    default Type.Signature read(OpParser parser, int count) {
      Type type = parser.type();
      if (type instanceof Type.Signature signature) {
        if (signature.inputs().size() != count || signature.results().size() != 1) {
          throw parser.error(
              "'%s' needs a type with %d operands and one result".formatted(parser.name(), count));
        }
        return signature;
      }
      return expand(parser, type, count);
    }

    default Type.Signature expand(OpParser parser, Type type, int count) {
      List<Type> inputs =
          operands(type, count)
              .orElseThrow(
                  () ->
                      parser.error(
                          "the operands of '%s' do not fit the type %s"
                              .formatted(parser.name(), type)));
      return Type.function(inputs, List.of(type));
    }

    @Override
    default boolean print(OpPrinter out, List<Slot> slots) {
      Op op = slots.get(0).op();
      Type result = op.result(0).type();
      boolean isBrief =
          !(result instanceof Type.Signature)
              && operands(result, op.operandCount())
                  .equals(Optional.of(Builder.typesOf(op.operands())));
      if (isBrief) {
        out.type(result);
      } else {
        out.signature(op.operands(), op.results());
      }
      return true;
    }
  }

  private record Same() implements Abbreviation {
    @Override
    public Optional<List<Type>> operands(Type result, int count) {
      return Optional.of(Collections.nCopies(count, result));
    }
  }

  /** Its slots are the operands, their types and the result. */
  private record VariadicSame() implements Directive {
    @Override
    public void parse(OpParser parser, List<Slot> slots) {
      Type.Signature signature = new Same().read(parser, slots.get(0).size());
      slots.get(1).addTypes(signature.inputs().castToList());
      slots.get(2).addType(signature.results().get(0));
    }

    @Override
    public boolean print(OpPrinter out, List<Slot> slots) {
      return new Same().print(out, slots);
    }
  }

  /** The result's type, whose real and imaginary parts the operands are. */
  private record Complex() implements Abbreviation {
    @Override
    public Optional<List<Type>> operands(Type result, int count) {
      return ShapedType.of(result)
          .filter(shaped -> shaped.element().toString().startsWith("complex<"))
          .map(shaped -> shaped.withElement(ShapedType.membersOf(shaped.element()).get(0)).type())
          .map(real -> Collections.nCopies(count, real));
    }
  }

  /** The predicate's type, and then that of both arms and the result. */
  private record Select() implements Abbreviation {
    @Override
    public Optional<List<Type>> operands(Type result, int count) {
      return Optional.empty();
    }

    @Override
    public Type.Signature expand(OpParser parser, Type predicate, int count) {
      parser.tokens().expect(',');
      Type arm = parser.type();
      return Type.function(List.of(predicate, arm, arm), List.of(arm));
    }

    @Override
    public boolean print(OpPrinter out, List<Slot> slots) {
      Op op = slots.get(0).op();
      Type result = op.result(0).type();
      if (op.operand(1).type().equals(result) && op.operand(2).type().equals(result)) {
        out.type(op.operand(0).type()).add(", ").type(result);
        return true;
      }
      return Abbreviation.super.print(out, slots);
    }
  }

  /** The result's type, whose members the operands are. */
  private record Tuple() implements Directive {
    @Override
    public void parse(OpParser parser, List<Slot> slots) {
      Type type = parser.type();
      if (!isTuple(type)) {
        throw parser.error("'%s' must give a tuple, not %s".formatted(parser.name(), type));
      }
      slots.get(0).addTypes(ShapedType.membersOf(type));
      slots.get(1).addType(type);
    }

    @Override
    public boolean print(OpPrinter out, List<Slot> slots) {
      Type type = slots.get(1).types().get(0);
      out.type(type);
      return isTuple(type) && ShapedType.membersOf(type).equals(slots.get(0).types());
    }

    private static boolean isTuple(Type type) {
      return type.toString().startsWith("tuple<");
    }
  }

  /** One list, for the operands and the results alike. */
  private record Pairwise() implements Directive {
    @Override
    public void parse(OpParser parser, List<Slot> slots) {
      List<Type> types = parser.types();
      slots.forEach(slot -> slot.addTypes(types));
    }

    @Override
    public boolean print(OpPrinter out, List<Slot> slots) {
      out.typesOf(slots.get(0).values());
      return slots.get(0).types().equals(slots.get(1).types());
    }
  }
}
