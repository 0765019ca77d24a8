package dev.settle.graph.dialect.stablehlo;

import static dev.settle.graph.flow.Guard.ALWAYS;

import dev.settle.graph.Block;
import dev.settle.graph.Op;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import dev.settle.graph.dialect.ods.OdsDialect;
import dev.settle.graph.flow.Edges;
import dev.settle.graph.flow.Flows;
import dev.settle.graph.flow.Guard;
import dev.settle.graph.flow.OpFlow;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The flow of the ops of StableHLO, CHLO and Shardy that have regions or a callee.
 *
 * <p>A {@code custom_call} has none. Its target may call its computations with anything, which is
 * just what is assumed of an op that names functions and declares no flow.
 */
final class HloFlows {
  private HloFlows() {}

  static Optional<OpFlow> of(String opName) {
    OpFlow flow =
        switch (opName) {
          case "stablehlo.while" -> HloFlows::whileLoop;
          case "stablehlo.if" -> Flows::ifThenElse;
          case "stablehlo.case" -> Flows::selectedRegion;
          case "stablehlo.composite" -> new Composite();
          case "stablehlo.optimization_barrier" ->
              (op, edges) -> edges.leave(op, ALWAYS).carry(op.inputs(), op.results());
          case "stablehlo.reduce", "stablehlo.reduce_window" -> HloFlows::reduce;
          case "stablehlo.all_reduce", "stablehlo.reduce_scatter", "stablehlo.collective_reduce" ->
              HloFlows::reduceAcrossDevices;
          case "stablehlo.map", "stablehlo.async_start" -> HloFlows::map;
          case "stablehlo.sort" -> HloFlows::sort;
          case "stablehlo.scatter" -> HloFlows::scatter;
          case "stablehlo.select_and_scatter" -> HloFlows::selectAndScatter;
          case "chlo.scan" -> HloFlows::scan;
          case "sdy.named_computation" -> HloFlows::inlineCall;
          case "sdy.manual_computation" -> HloFlows::manualComputation;
          default -> null;
        };
    return Optional.ofNullable(flow);
  }

  /** The condition hands on its own arguments. */
  private static void whileLoop(Op op, Edges edges) {
    Block condition = op.region(0).entry();
    Block body = op.region(1).entry();
    edges.enter(op, condition, ALWAYS).carry(op.inputs(), condition.arguments());
    for (Op test : op.region(0).exits()) {
      Edges.Edge again = edges.enter(test, body, Guard.isTrue(test.operand(0)));
      Edges.Edge done = edges.leave(test, Guard.isFalse(test.operand(0)));
      for (Value state : condition.arguments()) {
        again.carry(state, body.argument(state.index()));
        done.carry(state, op.result(state.index()));
      }
    }
    for (Op exit : op.region(1).exits()) {
      edges.enter(exit, condition, ALWAYS).carry(exit.inputs(), condition.arguments());
    }
  }

  /** A composite means what its decomposition does. What it does with regions is not specified. */
  private record Composite() implements OpFlow {
    @Override
    public boolean appliesTo(Op op) {
      return op.regions().isEmpty();
    }

    @Override
    public void describe(Op op, Edges edges) {
      Flows.call("decomposition").describe(op, edges);
    }
  }

  private static void inlineCall(Op op, Edges edges) {
    Block body = op.region(0).entry();
    Edges.Edge in = edges.enter(op, body, ALWAYS);
    op.inputs().forEach(input -> ElementBody.pass(in, input, body.argument(input.index())));
    for (Op exit : op.region(0).exits()) {
      Edges.Edge out = edges.leave(exit, ALWAYS);
      exit.inputs().forEach(input -> ElementBody.pass(out, input, op.result(input.index())));
    }
  }

  /** The body sees one device's shard, which for an unreduced value is only a term of a sum. */
  private static void manualComputation(Op op, Edges edges) {
    boolean hasPartialSums =
        Stream.of("in_shardings", "out_shardings")
            .flatMap(name -> op.attributes().get(name).stream())
            .anyMatch(shardings -> shardings.toString().contains("unreduced"));
    if (hasPartialSums) {
      new ElementBody(op, 0, edges).takesDerived(op.inputs()).givesResults();
    } else {
      inlineCall(op, edges);
    }
  }

  /**
   * The order is free, so either side of the reducer may get an input, an init or a partial result.
   */
  private static void reduce(Op op, Edges edges) {
    int count = op.operandCount() / 2;
    List<Use> operands = op.inputs();
    new ElementBody(op, 0, edges)
        .combines(operands.subList(0, count), Flows.drop(operands, count))
        .givesResults();
  }

  /** One reducer of two scalars serves all operands. */
  private static void reduceAcrossDevices(Op op, Edges edges) {
    ElementBody reducer = new ElementBody(op, 0, edges);
    op.inputs().forEach(operand -> reducer.combines(List.of(operand), List.of(operand)));
    reducer.givesEachResult();
  }

  private static void map(Op op, Edges edges) {
    new ElementBody(op, 0, edges).takes(op.inputs()).givesResults();
  }

  /** The comparator takes two elements of each operand in turn. */
  private static void sort(Op op, Edges edges) {
    List<Use> pairs = op.inputs().stream().flatMap(operand -> Stream.of(operand, operand)).toList();
    new ElementBody(op, 0, edges).takes(pairs).givesEachResult();
  }

  /** The operands are the inputs, the indices, and as many updates as inputs. */
  private static void scatter(Op op, Edges edges) {
    int count = op.operandCount() / 2;
    List<Use> operands = op.inputs();
    new ElementBody(op, 0, edges)
        .combines(operands.subList(0, count), Flows.drop(operands, count + 1))
        .givesResults();
  }

  /**
   * Region 0 picks among the elements of operand 0, and region 1 reduces the other two operands.
   */
  private static void selectAndScatter(Op op, Edges edges) {
    new ElementBody(op, 0, edges).takes(List.of(op.input(0), op.input(0))).givesEachResult();
    new ElementBody(op, 1, edges)
        .combines(List.of(op.input(1)), List.of(op.input(2)))
        .givesResults();
  }

  /** An associative scan may combine partial results with each other, so no argument is a copy. */
  private static void scan(Op op, Edges edges) {
    int carried = OdsDialect.definitionOf(op).operands(op, "inits").size();
    new ElementBody(op, 0, edges).takesDerived(op.inputs()).feedsBack(carried).givesResults();
  }
}
