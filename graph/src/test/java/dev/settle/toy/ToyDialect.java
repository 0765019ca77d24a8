package dev.settle.toy;

import static dev.settle.graph.verify.Count.ANY;
import static dev.settle.graph.verify.Count.NONE;
import static dev.settle.graph.verify.Count.ONE;
import static dev.settle.graph.verify.Count.TWO;

import dev.settle.graph.Attribute;
import dev.settle.graph.Block;
import dev.settle.graph.Builder;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.Trait;
import dev.settle.graph.Type;
import dev.settle.graph.Value;
import dev.settle.graph.cost.OpCost;
import dev.settle.graph.dialect.Dialect;
import dev.settle.graph.flow.Edges;
import dev.settle.graph.flow.Effects;
import dev.settle.graph.flow.Flows;
import dev.settle.graph.flow.Guard;
import dev.settle.graph.flow.OpFlow;
import dev.settle.graph.fold.Fold;
import dev.settle.graph.fold.Folds;
import dev.settle.graph.fold.IntegerOp;
import dev.settle.graph.fold.Scalars;
import dev.settle.graph.fold.StrictFold;
import dev.settle.graph.fold.Width;
import dev.settle.graph.mlir.syntax.FunctionSyntax;
import dev.settle.graph.mlir.syntax.OpParser;
import dev.settle.graph.mlir.syntax.OpPrinter;
import dev.settle.graph.sharding.ShardingRole;
import dev.settle.graph.sharding.ShardingRule;
import dev.settle.graph.verify.Checks;
import dev.settle.graph.verify.FunctionChecks;
import dev.settle.graph.verify.OpRule;
import dev.settle.graph.verify.Shape;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Functions, calls, a loop that runs at least once, and two ops on integers. */
public final class ToyDialect implements Dialect {
  @Override
  public String namespace() {
    return "toy";
  }

  @Override
  public boolean defines(String opName) {
    return Set.of(
            "toy.func", "toy.return", "toy.call", "toy.repeat", "toy.next", "toy.add", "toy.ones")
        .contains(opName);
  }

  @Override
  public Set<Trait> traits(String opName) {
    return switch (opName) {
      case "toy.func" -> Set.of(Trait.FUNCTION);
      case "toy.return" -> Set.of(Trait.RETURN);
      case "toy.call" -> Set.of(Trait.CALL);
      case "toy.next" -> Set.of(Trait.TERMINATOR);
      default -> Set.of();
    };
  }

  @Override
  public Optional<OpRule> rule(String opName) {
    return Optional.of(
        switch (opName) {
          case "toy.func" -> Shape.of(NONE, NONE).regions(ONE).and(FunctionChecks::function);
          case "toy.return" -> Shape.of(ANY, NONE).and(FunctionChecks::returned);
          case "toy.call" -> Shape.of(ANY, ANY).andSymbols(op -> FunctionChecks.call(op, "callee"));
          case "toy.add" -> Shape.of(TWO, ONE);
          case "toy.ones" -> Shape.of(ONE, ONE);
          case "toy.next" -> Shape.of(ONE, NONE).within("toy.repeat");
          default -> Shape.of(ONE, ONE).regions(ONE).endingWith("toy.next").and(ToyDialect::loop);
        });
  }

  private static void loop(Op op) {
    List<Type> state = List.of(op.operand(0).type());
    Checks.types(op, "results", Builder.typesOf(op.results()), state);
    Checks.types(op, "block arguments", Builder.typesOf(op.region(0).entry().arguments()), state);
  }

  @Override
  public Optional<OpFlow> flow(String opName) {
    return switch (opName) {
      case "toy.call" -> Optional.of(Flows.call("callee"));
      case "toy.repeat" -> Optional.of(ToyDialect::repeat);
      default -> Optional.empty();
    };
  }

  private static void repeat(Op op, Edges edges) {
    Block body = op.region(0).entry();
    edges.enter(op, body, Guard.ALWAYS).carry(op.inputs(), body.arguments());
    for (Op next : op.region(0).exits()) {
      edges.enter(next, body, Guard.ALWAYS).carry(next.inputs(), body.arguments());
      edges.leave(next, Guard.ALWAYS).carry(next.inputs(), op.results());
    }
  }

  @Override
  public Optional<Effects> effects(Op op) {
    return op.has(Trait.CALL) ? Optional.empty() : Optional.of(Effects.NONE);
  }

  @Override
  public Optional<Fold> fold(String opName) {
    return switch (opName) {
      case "toy.add" -> Optional.of(Folds.integer(IntegerOp.ADD));
      case "toy.ones" -> Optional.of((StrictFold) ToyDialect::countOnes);
      default -> Optional.empty();
    };
  }

  private static Optional<Attribute> countOnes(Value result, List<Optional<Attribute>> operands) {
    Optional<BigInteger> number = operands.get(0).flatMap(Scalars::integer);
    return Width.of(result.owner().operand(0).type())
        .flatMap(width -> number.map(width::unsigned))
        .flatMap(bits -> Scalars.ofInteger(BigInteger.valueOf(bits.bitCount()), result.type()));
  }

  @Override
  public boolean parse(OpParser parser) {
    switch (parser.name()) {
      case "toy.func" -> FunctionSyntax.parse(parser);
      case "toy.return", "toy.next" -> {
        parser.dictionary();
        parser.typedOperands();
      }
      case "toy.repeat" -> {
        OpParser.Parameter state = parser.parameter();
        parser.tokens().expect('=');
        parser.operand();
        Type type = parser.colonType();
        parser.typeRest(type);
        parser.setResults(List.of(type));
        parser.region(List.of(state.withType(type)));
        parser.dictionary();
      }
      default -> {
        return false;
      }
    }
    return true;
  }

  @Override
  public boolean print(OpPrinter out, Op op) {
    switch (op.name()) {
      case "toy.func" -> FunctionSyntax.print(out, new Func(op));
      case "toy.return", "toy.next" ->
          out.add(op.name()).otherAttributes(op).optionalTypedValues(op.operands());
      case "toy.repeat" -> {
        out.add("toy.repeat ").value(op.region(0).entry().argument(0)).add(" = ");
        out.typedValues(op.operands()).add(" ").body(op.region(0)).otherAttributes(op);
      }
      default -> {
        return false;
      }
    }
    return true;
  }

  @Override
  public Optional<ShardingRule> shardingRule(Op op) {
    return op.is("toy.add") ? Optional.of(ShardingRule.elementwise(op)) : Optional.empty();
  }

  @Override
  public ShardingRole shardingRole(Op op) {
    return op.is("toy.add") ? ShardingRole.ELEMENTWISE : ShardingRole.OTHER;
  }

  @Override
  public Optional<ShardingRule> customCallRule(String target, Op call) {
    return target.equals("rms_norm")
        ? Optional.of(ShardingRule.einsum(call, "...d,d->...d", "d"))
        : Optional.empty();
  }

  @Override
  public Optional<OpCost> customCallCost(String target, Op call) {
    return target.equals("rms_norm")
        ? Optional.of(OpCost.of(call, 4 * OpCost.elements(call.result(0).type())))
        : Optional.empty();
  }
}
