package dev.settle.passes.builtin.tflite;

import dev.settle.graph.Attribute;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.Type;
import dev.settle.graph.algo.EdgeList;
import dev.settle.graph.algo.TopologicalOrder;
import dev.settle.passes.Pass;
import dev.settle.passes.PassContext;
import dev.settle.passes.PassOption;
import dev.settle.planning.Numbers;
import dev.settle.planning.choices.Selection;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Points each call at the version of its subgraph that makes the total cost least. */
final class PickSubgraphs implements Pass {
  private static final PassOption<Boolean> MODEL_IO =
      PassOption.flag(
          "model-io-on-cpu", false, "Also counts moving a public function's inputs and outputs.");
  private static final PassOption<Long> STEPS =
      PassOption.integer(
          "search-steps", 300_000_000, "The work that each search method may do on one function.");

  @Override
  public String name() {
    return "tfl-pick-subgraphs";
  }

  @Override
  public String description() {
    return "Points each call at the version of its subgraph that makes the total cost least.";
  }

  @Override
  public List<PassOption<?>> options() {
    return List.of(Hardware.FILE, MODEL_IO, STEPS);
  }

  @Override
  public void run(PassContext context) {
    Hardware hardware = Hardware.of(context);
    for (Op module : context.targets()) {
      Map<String, List<Func>> versions = Tac.subgraphs(module);
      Map<Func, Double> totals = new HashMap<>();
      for (Func function : calleesFirst(Tac.functions(module), versions)) {
        List<Op> calls = calls(function);
        if (calls.isEmpty()) {
          continue;
        }
        PickProblem problem =
            new PickProblem(calls, links(function, context), versions, totals, hardware);
        Selection best = problem.pick(context.option(STEPS));
        totals.put(function, best.total());
        function
            .op()
            .setAttribute(Tac.TOTAL_COST, new Attribute.Real(best.total(), new Type.Named("f64")));
        if (!best.isProven()) {
          String doubt = "has picks that cost %s and are not proven best; none cost less than %s";
          context.warn(
              function.op(),
              doubt.formatted(Numbers.plain(best.total()), Numbers.plain(best.lowerBound())),
              List.of());
        }
      }
    }
  }

  /** A loop's body or a branch is called from the CPU, but a model's data may be anywhere. */
  private static Map<SubgraphTraffic.Ends, Hardware.Traffic> links(
      Func function, PassContext context) {
    Map<SubgraphTraffic.Ends, Hardware.Traffic> links = SubgraphTraffic.of(function);
    if (function.isPublic() && !Tac.isSubgraph(function.op()) && !context.option(MODEL_IO)) {
      links.keySet().removeIf(ends -> ends.includes(function.op()));
    }
    return links;
  }

  private static List<Op> calls(Func function) {
    return function.op().preOrder().stream().filter(Tac::isSubgraphCall).toList();
  }

  /** A version's cost includes the calls in it. Functions that recurse come last. */
  private static Set<Func> calleesFirst(List<Func> functions, Map<String, List<Func>> versions) {
    Map<Func, Integer> numbers = new HashMap<>();
    functions.forEach(function -> numbers.put(function, numbers.size()));
    EdgeList callers = new EdgeList(functions.size());
    for (int caller = 0; caller < functions.size(); caller++) {
      for (Op call : calls(functions.get(caller))) {
        for (Func version : Tac.interfaceName(call).map(versions::get).orElse(List.of())) {
          Integer callee = numbers.get(version);
          if (callee != null) {
            callers.add(callee, caller);
          }
        }
      }
    }
    Set<Func> order = new LinkedHashSet<>();
    Arrays.stream(TopologicalOrder.of(callers.toGraph())).forEach(i -> order.add(functions.get(i)));
    order.addAll(functions);
    return order;
  }
}
