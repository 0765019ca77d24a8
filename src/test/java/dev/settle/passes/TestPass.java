package dev.settle.passes;

import dev.settle.graph.OpGraph;
import dev.settle.placer.Cluster;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.BiFunction;
import java.util.function.Consumer;

/** A pass made of its parts. */
record TestPass(
    String name,
    Scope scope,
    OptionalInt priority,
    BiFunction<Optional<Cluster>, OpGraph, State> decider,
    Consumer<PassContext> body)
    implements Pass {
  static final PassOption<Boolean> FLAG = PassOption.flag("flag", false, "A flag.");
  static final PassOption<Long> COUNT = PassOption.integer("count", 1, "A number.");
  static final PassOption<String> LABEL = PassOption.text("label", "none", "A text.");

  static TestPass of(String name, Consumer<PassContext> body) {
    return new TestPass(name, Scope.ANY, OptionalInt.empty(), (d, g) -> State.ENABLED, body);
  }

  TestPass on(Scope other) {
    return new TestPass(name, other, priority, decider, body);
  }

  TestPass at(int place) {
    return new TestPass(name, scope, OptionalInt.of(place), decider, body);
  }

  TestPass when(BiFunction<Optional<Cluster>, OpGraph, State> other) {
    return new TestPass(name, scope, priority, other, body);
  }

  @Override
  public String description() {
    return "Serves a test.";
  }

  @Override
  public List<PassOption<?>> options() {
    return List.of(FLAG, COUNT, LABEL);
  }

  @Override
  public State state(Optional<Cluster> devices, OpGraph graph) {
    return decider.apply(devices, graph);
  }

  @Override
  public void run(PassContext context) {
    body.accept(context);
  }
}
