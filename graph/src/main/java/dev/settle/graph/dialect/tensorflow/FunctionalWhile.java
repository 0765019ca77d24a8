package dev.settle.graph.dialect.tensorflow;

import static dev.settle.graph.flow.Guard.ALWAYS;

import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.Type;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import dev.settle.graph.flow.Edges;
import dev.settle.graph.flow.Flows;
import dev.settle.graph.flow.Guard;
import dev.settle.graph.fold.Copies;
import dev.settle.graph.fold.Scalars;
import dev.settle.graph.fold.Width;
import dev.settle.graph.verify.Checks;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/**
 * The flow of a {@code tf.While}, whose condition and body are functions.
 *
 * <p>The state goes straight to both functions and to the results, so that loops that share a
 * condition stay apart. Only a counter goes by way of the condition, whose test then bounds it.
 */
final class FunctionalWhile {
  private final Op loop;
  private final Edges edges;
  private final Optional<Func> condition;
  private final Optional<Func> body;
  private final BitSet counters = new BitSet();

  private FunctionalWhile(Op loop, Edges edges) {
    this.loop = loop;
    this.edges = edges;
    condition = Flows.callee(loop, "cond", edges);
    body = Flows.callee(loop, "body", edges);
    if (condition.isPresent() && body.isPresent()) {
      findCounters(condition.get(), body.get());
    }
  }

  static void describe(Op loop, Edges edges) {
    FunctionalWhile flow = new FunctionalWhile(loop, edges);
    flow.iterate(loop, Flows.data(loop));
    for (Op exit : flow.body.map(Func::returns).orElse(List.of())) {
      flow.iterate(exit, exit.inputs());
    }
    flow.condition.ifPresent(test -> test.returns().forEach(exit -> flow.decide(test, exit)));
  }

  /** A counter is a single integer that the condition reads and the body changes. */
  private void findCounters(Func test, Func step) {
    List<Op> exits = test.returns();
    if (test.isPublic()
        || exits.isEmpty()
        || exits.stream().anyMatch(exit -> exit.operandCount() == 0)) {
      return;
    }
    List<Value> tested = test.arguments();
    List<Value> stepped = step.arguments();
    int count = Math.min(Math.min(tested.size(), stepped.size()), Checks.dataResults(loop));
    for (int i = 0; i < count; i++) {
      Type type = tested.get(i).type();
      boolean isInteger = Scalars.isScalar(type) && Width.ofRange(type).isPresent();
      counters.set(i, isInteger && tested.get(i).hasUses() && changes(step, stepped.get(i)));
    }
  }

  private static boolean changes(Func step, Value argument) {
    int index = argument.index();
    return step.returns().stream()
        .anyMatch(
            exit -> index < exit.operandCount() && Copies.origin(exit.operand(index)) != argument);
  }

  private void iterate(Op from, List<Use> state) {
    condition.ifPresent(f -> edges.enter(from, f.entry(), ALWAYS).carry(state, f.arguments()));
    body.ifPresent(f -> carryOthers(edges.enter(from, f.entry(), ALWAYS), state, f.arguments()));
    carryOthers(edges.leave(from, ALWAYS), state, loop.results());
  }

  private void carryOthers(Edges.Edge edge, List<Use> state, List<Value> targets) {
    for (int i = 0; i < Math.min(state.size(), targets.size()); i++) {
      if (!counters.get(i)) {
        edge.carry(state.get(i), targets.get(i));
      }
    }
  }

  private void decide(Func test, Op exit) {
    if (exit.operandCount() == 0) {
      return;
    }
    Value predicate = exit.operand(0);
    body.ifPresent(
        f ->
            carryCounters(
                edges.enter(exit, f.entry(), Guard.isTrue(predicate)), test, f.arguments()));
    carryCounters(edges.leave(exit, Guard.isFalse(predicate)), test, loop.results());
    // No edge carries the predicate, but it is what ends the loop.
    edges.alsoReads(exit.inputs());
  }

  private void carryCounters(Edges.Edge edge, Func test, List<Value> targets) {
    List<Value> tested = test.arguments();
    counters.stream().forEach(i -> edge.carry(tested.get(i), targets.get(i)));
  }
}
