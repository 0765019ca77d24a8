package dev.settle.passes.builtin.tflite;

import dev.settle.graph.Attribute;
import dev.settle.graph.Builder;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.Type;
import dev.settle.graph.Value;
import dev.settle.passes.PassException;
import dev.settle.planning.choices.Choices;
import dev.settle.planning.choices.Selection;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The calls of one function as the planner's {@link Choices}. An op that is linked to a call but is
 * none itself is an item with one option.
 */
final class PickProblem {
  /** One place for an op, and the function that a call would name there. */
  private record Option(Target target, double cost, Optional<Func> callee) {}

  private final Map<Op, List<Option>> options = new LinkedHashMap<>();
  private final Choices choices = new Choices();

  /** Takes the versions of each interface, and the totals of those that make calls themselves. */
  PickProblem(
      List<Op> calls,
      Map<SubgraphTraffic.Ends, Hardware.Traffic> links,
      Map<String, List<Func>> versions,
      Map<Func, Double> totals,
      Hardware hardware) {
    calls.forEach(call -> options.put(call, optionsOf(call, versions, totals)));
    for (SubgraphTraffic.Ends ends : links.keySet()) {
      options.computeIfAbsent(ends.producer(), PickProblem::fixed);
      options.computeIfAbsent(ends.consumer(), PickProblem::fixed);
    }
    List<Target> targets =
        options.values().stream()
            .flatMap(List::stream)
            .map(Option::target)
            .distinct()
            .sorted(Target.ORDER)
            .toList();
    Map<Op, Integer> items = new HashMap<>();
    options.forEach(
        (op, own) -> {
          int[] kinds = own.stream().mapToInt(option -> targets.indexOf(option.target)).toArray();
          items.put(op, choices.addItem(kinds, own.stream().mapToDouble(Option::cost).toArray()));
        });
    links.forEach(
        (ends, traffic) ->
            choices.addLink(
                Objects.requireNonNull(items.get(ends.producer())),
                Objects.requireNonNull(items.get(ends.consumer())),
                linkCosts(ends, traffic, hardware)));
  }

  /** Solves the problem, and points each call at its pick. */
  Selection pick(long steps) {
    Selection best = choices.solve(steps);
    int item = 0;
    for (Map.Entry<Op, List<Option>> entry : options.entrySet()) {
      Option picked = entry.getValue().get(best.picks().get(item++));
      if (picked.callee.isPresent()) {
        entry.getKey().setAttribute(Tac.CALLEE, new Attribute.Symbol(picked.callee.get().name()));
        picked.target.mark(entry.getKey());
      }
    }
    return best;
  }

  private double[][] linkCosts(
      SubgraphTraffic.Ends ends, Hardware.Traffic traffic, Hardware hardware) {
    List<Option> senders = options.getOrDefault(ends.producer(), List.of());
    List<Option> receivers = options.getOrDefault(ends.consumer(), List.of());
    double[][] costs = new double[senders.size()][receivers.size()];
    for (int row = 0; row < costs.length; row++) {
      Target from = senders.get(row).target;
      Arrays.setAll(costs[row], to -> hardware.linkCost(from, receivers.get(to).target, traffic));
    }
    return costs;
  }

  private static List<Option> fixed(Op op) {
    List<Value> inputs = Func.of(op).map(Func::arguments).orElseGet(op::operands);
    Target target = Target.of(op).orElseGet(() -> new Target(Tac.HOST, InferenceType.of(inputs)));
    return List.of(new Option(target, 0, Optional.empty()));
  }

  private static List<Option> optionsOf(
      Op call, Map<String, List<Func>> versions, Map<Func, Double> totals) {
    String name = Tac.interfaceName(call).orElseThrow();
    Type type = Type.function(Builder.typesOf(call.operands()), Builder.typesOf(call.results()));
    Map<Target, Option> byTarget = new TreeMap<>(Target.ORDER);
    for (Func version : versions.getOrDefault(name, List.of())) {
      if (!version.type().equals(type)) {
        String problem = "has the type %s, but @%s of its interface '%s' has %s";
        throw PassException.about(
            call, problem.formatted(type, version.name(), name, version.type()));
      }
      byTarget.computeIfAbsent(
          Target.required(version.op()),
          target ->
              new Option(
                  target, cost(version) + totals.getOrDefault(version, 0.0), Optional.of(version)));
    }
    if (byTarget.isEmpty()) {
      throw PassException.about(call, "names the interface '" + name + "', which no function has");
    }
    return List.copyOf(byTarget.values());
  }

  private static double cost(Func version) {
    Op op = version.op();
    if (!op.attributes().has(Tac.COST)) {
      throw PassException.about(op, "has no '" + Tac.COST + "'; run tfl-compute-cost first");
    }
    return op.attributes()
        .get(Tac.COST, Attribute.Real.class)
        .map(Attribute.Real::value)
        .filter(cost -> cost >= 0 && cost <= Float.MAX_VALUE)
        .orElseThrow(
            () ->
                PassException.about(
                    op, "needs a '" + Tac.COST + "' that is a finite f32 and not negative"));
  }
}
