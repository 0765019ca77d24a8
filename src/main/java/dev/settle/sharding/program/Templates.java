package dev.settle.sharding.program;

import dev.settle.graph.Func;
import dev.settle.graph.InputException;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Value;
import dev.settle.graph.flow.FlowGraph;
import dev.settle.graph.sharding.Annotations;
import dev.settle.graph.sharding.ShardingRules;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The templates of a graph's functions. It refuses recursion, and programs past the limits. */
final class Templates {
  final FlowGraph flow;
  final Annotations annotations;
  final ShardingRules rules = new ShardingRules();
  final OpDescriptions descriptions;

  /** For each value of the graph, by id, its local number in its function. */
  private final int[] localNumbers;

  private final Map<Op, Template> byFunction = new HashMap<>();
  private final List<Op> unfinished = new ArrayList<>();

  Templates(OpGraph graph, Annotations annotations, boolean rewritesBroadcasts) {
    this.flow = FlowGraph.of(graph);
    this.annotations = annotations;
    this.descriptions = new OpDescriptions(rules, rewritesBroadcasts);
    this.localNumbers = new int[graph.valueIdBound()];
  }

  /** Returns the template of a function that {@code caller} reaches at a depth of nesting. */
  Template of(Func function, Op caller, int depth) {
    Template template = byFunction.get(function.op());
    if (template == null) {
      refuseRecursion(function, caller);
      unfinished.add(function.op());
      template = new TemplateBuilder(this, function, depth).build();
      unfinished.remove(unfinished.size() - 1);
      byFunction.put(function.op(), template);
    }
    checkDepth(caller, depth + template.height);
    checkSize(caller, template.size);
    return template;
  }

  int localOf(Value value) {
    return localNumbers[value.id()];
  }

  void setLocal(Value value, int number) {
    localNumbers[value.id()] = number;
  }

  private void refuseRecursion(Func function, Op call) {
    int start = unfinished.indexOf(function.op());
    if (start >= 0) {
      StringBuilder cycle = new StringBuilder();
      for (Op member : unfinished.subList(start, unfinished.size())) {
        cycle.append('@').append(new Func(member).name()).append(" calls ");
      }
      throw new InputException(
          call.location(),
          "a recursive program cannot be sharded, since each call gets a copy of its callee: "
              + cycle
              + "@"
              + function.name());
    }
  }

  static void checkDepth(Op op, int depth) {
    if (depth > Program.DEEPEST) {
      throw new InputException(
          op.location(),
          "calls and regions are nested deeper than the limit of " + Program.DEEPEST + " levels");
    }
  }

  static void checkSize(Op op, long size) {
    if (size > Program.LARGEST) {
      throw new InputException(
          op.location(),
          String.format(
              Locale.ROOT,
              "with a copy of each callee for each call, and of each constant for each use, the"
                  + " program has more than the limit of %,d ops and values",
              Program.LARGEST));
    }
  }
}
