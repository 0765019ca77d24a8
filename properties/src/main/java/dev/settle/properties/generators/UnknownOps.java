package dev.settle.properties.generators;

import dev.settle.graph.Attribute;
import dev.settle.graph.Block;
import dev.settle.graph.OpBuilder;
import dev.settle.graph.Type;
import dev.settle.graph.Types;
import dev.settle.graph.Value;
import java.util.List;
import java.util.stream.Stream;

/** Makes ops and terminators whose flow nothing declares. */
final class UnknownOps {
  static final List<OpMaker> OPS =
      List.of(
          UnknownOps::withRegions,
          UnknownOps::call,
          UnknownOps::indirectCall,
          UnknownOps::withRegions);

  private static final String YIELD = "test.yield";

  private UnknownOps() {}

  /** Ends a block with a terminator that has no successors. Its operands are of any types. */
  static void exit(Scope scope) {
    terminator(scope, "test.exit").build();
  }

  /** Ends a block with a terminator whose operands need not match its successors' arguments. */
  static void branch(Scope scope, List<Block> targets) {
    Block[] successors =
        Stream.generate(() -> scope.oneOf(targets))
            .limit(1 + scope.choose(2))
            .toArray(Block[]::new);
    terminator(scope, "test.branch").to(successors).build();
  }

  private static OpBuilder terminator(Scope scope, String name) {
    OpBuilder op = scope.op(name, scope.values(scope.types(3)));
    if (scope.oneIn(8)) {
      op.with("function", new Attribute.Symbol(Functions.any(scope).name()));
    }
    if (scope.oneIn(8)) {
      op.region(scope.types(1), scope.body(YIELD, scope.types(2)));
    }
    return op;
  }

  private static void withRegions(Scope scope) {
    OpBuilder op = scope.op("test.region", scope.values(scope.types(2)));
    addRegion(scope, op);
    if (scope.oneIn(4)) {
      addRegion(scope, op);
    }
    op.build(scope.types(2));
  }

  private static void addRegion(Scope scope, OpBuilder op) {
    List<Type> arguments = scope.types(2);
    List<Type> yielded = scope.types(2);
    if (scope.oneIn(4)) {
      op.region(arguments, entry -> Branches.add(scope.inside(entry), YIELD, yielded));
    } else {
      op.region(arguments, scope.body(YIELD, yielded));
    }
  }

  /** Names a function, and does not say whether or how it is called. */
  private static void call(Scope scope) {
    scope
        .op("test.call", scope.values(scope.types(2)))
        .with("function", new Attribute.Symbol(Functions.any(scope).name()))
        .build(scope.types(2));
  }

  /** A call of a constant has a known flow, so the callee mostly goes through a select first. */
  private static void indirectCall(Scope scope) {
    Type.Signature type = Functions.any(scope).type();
    Value callee = scope.value(type);
    if (!scope.oneIn(4)) {
      callee =
          scope.op("arith.select", scope.value(Types.I1), callee, scope.value(type)).value(type);
    }
    List<Value> operands = ControlFlow.prepend(callee, scope.values(type.inputs().castToList()));
    scope.op("func.call_indirect", operands).build(type.results().castToList());
  }
}
