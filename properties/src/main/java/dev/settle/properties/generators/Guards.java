package dev.settle.properties.generators;

import dev.settle.graph.Attribute;
import dev.settle.graph.Block;
import dev.settle.graph.Builder;
import dev.settle.graph.Type;
import dev.settle.graph.Types;
import dev.settle.graph.Value;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;

/** Makes tests of one value, and uses of that value where a test has passed or failed. */
final class Guards {
  static final List<OpMaker> OPS =
      List.of(Guards::captured, Guards::captured, Guards::dominated, Guards::whileLoop);

  private static final List<Type> TYPES = List.of(Types.I32, Arithmetic.I8, Types.INDEX);
  private static final String YIELD = "scf.yield";

  private Guards() {}

  /** Both regions of an {@code scf.if} use the value, which is no operand of the op. */
  private static void captured(Scope scope) {
    Value tested = scope.value(scope.oneOf(TYPES));
    Consumer<Builder> arm = region -> region.op(YIELD, use(scope.inside(region), tested)).build();
    scope.op("scf.if", test(scope, tested)).region(arm).region(arm).build(tested.type());
  }

  /**
   * Blocks use the value without being passed it. One lies a jump beyond the branch, and one is
   * where the ways meet and the guard no longer holds.
   */
  private static void dominated(Scope scope) {
    Value tested = scope.value(scope.oneOf(TYPES));
    scope
        .op("scf.execute_region")
        .region(
            entry -> {
              Scope start = scope.inside(entry);
              Builder near = entry.newBlock();
              Builder far = entry.newBlock();
              Builder other = entry.newBlock();
              Builder merge = entry.newBlock(tested.type());
              Block second = scope.oneIn(4) ? far.block() : other.block();
              List<Block> ways = Arrays.asList(near.block(), second);
              Collections.rotate(ways, scope.choose(2));
              entry
                  .op("cf.cond_br", test(start, tested))
                  .to(ways.get(0), ways.get(1))
                  .with("operandSegmentSizes", Branches.sizes(1, 0, 0))
                  .build();
              near.op("cf.br").to(far.block()).build();
              for (Builder arm : List.of(far, other)) {
                arm.op("cf.br", use(start.inside(arm), tested)).to(merge.block()).build();
              }
              merge.op(YIELD, use(start.inside(merge), tested)).build();
            })
        .build(tested.type());
  }

  /** A loop tests its own state, which its body and its result then hold. */
  private static void whileLoop(Scope scope) {
    Type type = scope.oneOf(TYPES);
    Value step = scope.builder().constant(scope.oneOf(List.of(1, -1, 2, 4, -4)), type);
    scope
        .op("scf.while", scope.value(type))
        .region(
            List.of(type),
            before -> {
              Value goesOn = test(scope.inside(before), before.argument(0));
              before.op("scf.condition", goesOn, before.argument(0)).build();
            })
        .region(
            List.of(type),
            after ->
                after
                    .op(YIELD, after.op("arith.addi", after.argument(0), step).value(type))
                    .build())
        .build(type);
  }

  private static Value test(Scope scope, Value tested) {
    Value test = simpleTest(scope, tested);
    return switch (scope.choose(8)) {
      case 5 -> logic(scope, "arith.andi", test, simpleTest(scope, tested));
      case 6 -> logic(scope, "arith.ori", test, simpleTest(scope, tested));
      case 7 -> logic(scope, "arith.xori", test, scope.builder().constant(-1, Types.I1));
      default -> test;
    };
  }

  private static Value logic(Scope scope, String name, Value left, Value right) {
    return scope.op(name, left, right).value(Types.I1);
  }

  private static Value simpleTest(Scope scope, Value tested) {
    if (scope.oneIn(3)) {
      Value bound = Arithmetic.operand(scope, tested.type());
      return scope.oneIn(4)
          ? Arithmetic.compare(scope, bound, tested)
          : Arithmetic.compare(scope, tested, bound);
    }
    Type type = tested.type();
    String name = scope.oneOf(List.of("arith.remsi", "arith.remui", "arith.andi"));
    int modulus = scope.oneOf(List.of(2, 4, 8, 3, 6));
    Value divisor =
        scope.builder().constant(name.equals("arith.andi") ? modulus - 1 : modulus, type);
    Value remainder = scope.op(name, tested, divisor).value(type);
    Value expected = scope.builder().constant(scope.oneOf(List.of(0, 0, 0, 1, 2)), type);
    Attribute equalOrNot = Attribute.of(scope.choose(2), Types.I64);
    return scope
        .op("arith.cmpi", remainder, expected)
        .with("predicate", equalOrNot)
        .value(Types.I1);
  }

  /** Returns the value or something made of it, in which a wrong fact of the value shows. */
  private static Value use(Scope scope, Value tested) {
    scope.fill(0, 1, scope.draft.vocabulary::addAny);
    Type type = tested.type();
    return switch (scope.choose(4)) {
      case 0 -> scope.op("arith.addi", tested, scope.builder().constant(0, type)).value(type);
      case 1 -> scope.op("arith.addi", tested, Arithmetic.operand(scope, type)).value(type);
      case 2 -> scope.op("arith.muli", tested, Arithmetic.operand(scope, type)).value(type);
      default -> tested;
    };
  }
}
