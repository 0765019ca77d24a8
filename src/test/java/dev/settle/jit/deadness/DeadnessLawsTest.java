package dev.settle.jit.deadness;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.dataflow.Solver;
import dev.settle.jit.deadness.RandomFlow.Spec;
import dev.settle.lattice.Flat;
import dev.settle.lattice.Lattice;
import dev.settle.lattice.Lattices;
import dev.settle.properties.LatticeLaws;
import dev.settle.properties.Law;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Provide;

class DeadnessLawsTest implements LatticeLaws<Flat<Predicate>> {
  private static final int RUNS = 24;

  @Override
  public Lattice<Flat<Predicate>> lattice() {
    return Lattices.flat();
  }

  @Override
  public Arbitrary<Flat<Predicate>> facts() {
    return Arbitraries.of(DeadnessEquations.solve(signals(new RandomFlow(1)), new Solver()))
        .map(Flat::of);
  }

  @Provide
  Arbitrary<RandomFlow> flows() {
    return Arbitraries.longs().map(RandomFlow::new);
  }

  private static SignalGraph signals(RandomFlow flow) {
    return VertexSignals.read(Graphs.imported(flow.model()));
  }

  @Law(value = "nodes of a frame with equal predicates run at the same moments", tries = 150)
  void equalPredicatesMeanEqualLiveness(@ForAll("flows") RandomFlow flow) {
    Map<String, Predicate> predicates = Graphs.predicates(flow.model());
    for (int seed = 0; seed < RUNS; seed++) {
      Execution run = new Execution(flow, 31L * flow.nodes.size() + seed * 7919L);
      Map<List<Object>, Spec> firsts = new HashMap<>();
      for (Spec node : flow.nodes.values()) {
        Predicate predicate = predicates.get(node.name());
        Spec first = firsts.computeIfAbsent(List.of(node.frame(), predicate), key -> node);
        for (List<Integer> moment : Execution.moments(node.frame())) {
          assertEquals(
              run.runs(first.name(), moment),
              run.runs(node.name(), moment),
              () -> first.name() + " and " + node.name() + " have " + predicate + " at " + moment);
        }
      }
    }
  }

  @Law(value = "checked mode passes, and the order of visits changes no class", tries = 40)
  void anyOrderGivesTheSameClasses(@ForAll("flows") RandomFlow flow, @ForAll long seed) {
    SignalGraph graph = signals(flow);
    assertEquals(
        classes(DeadnessEquations.solve(graph, new Solver())),
        classes(DeadnessEquations.solve(graph, new Solver().checked().shuffled(seed))));
  }

  @Law(value = "every equation is monotone, and reads only what it declares", tries = 40)
  void equationsAreMonotone(@ForAll("flows") RandomFlow flow, @ForAll long seed) {
    DeadnessEquations equations = new DeadnessEquations(signals(flow), new Solver());
    IntFunction<Flat<Predicate>> solved = new Solver().solve(equations);
    Random random = new Random(seed);
    for (int variable = 0; variable < equations.size(); variable++) {
      Map<Integer, Flat<Predicate>> lower = new HashMap<>();
      Map<Integer, Flat<Predicate>> higher = new HashMap<>();
      equations.inputs(
          variable,
          input -> {
            lower.put(input, random.nextInt(4) == 0 ? Flat.bottom() : solved.apply(input));
            higher.put(input, random.nextInt(4) == 0 ? Flat.top() : solved.apply(input));
          });
      Flat<Predicate> fact = solved.apply(variable);
      assertTrue(lattice().leq(equations.transfer(variable, lower::get), fact));
      assertTrue(lattice().leq(fact, equations.transfer(variable, higher::get)));
    }
  }

  private static List<Integer> classes(List<Predicate> predicates) {
    return predicates.stream().map(predicates::indexOf).toList();
  }
}
