package dev.settle.passes.builtin.tflite;

import dev.settle.graph.Attribute;
import dev.settle.graph.Block;
import dev.settle.graph.Builder;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.Region;
import dev.settle.graph.Text;
import dev.settle.graph.Trait;
import dev.settle.graph.Type;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import dev.settle.graph.dialect.core.FuncDialect;
import dev.settle.passes.Pass;
import dev.settle.passes.PassContext;
import dev.settle.passes.PassOption;
import dev.settle.passes.resources.Accesses;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Moves each group of a {@link Partition} into a function, and calls that in its place. */
final class RaiseTargetSubgraphs implements Pass {
  private static final PassOption<Boolean> SKIP_CPU =
      PassOption.flag("skip-raise-cpu-ops", false, "Leaves the CPU's ops where they are.");

  private record PendingBlock(Block block, boolean skipsHost) {}

  @Override
  public String name() {
    return "tfl-raise-target-subgraphs";
  }

  @Override
  public String description() {
    return "Moves the annotated ops of each target into functions, as far as data and effects allow.";
  }

  @Override
  public List<PassOption<?>> options() {
    return List.of(SKIP_CPU);
  }

  @Override
  public void run(PassContext context) {
    // The accesses know only the values that were there before, so every plan is made first.
    Accesses accesses = Accesses.of(context);
    Map<Op, List<List<Partition.Group>>> plans = new LinkedHashMap<>();
    for (Op module : context.targets()) {
      plans.put(module, plan(module, context.option(SKIP_CPU), accesses));
    }
    plans.forEach(RaiseTargetSubgraphs::raiseAll);
  }

  /** Returns the groups of each block that has something to raise, outer blocks first. */
  private static List<List<Partition.Group>> plan(Op module, boolean skipsHost, Accesses accesses) {
    List<List<Partition.Group>> plans = new ArrayList<>();
    Deque<PendingBlock> pending = new ArrayDeque<>();
    for (Func function : Tac.functions(module)) {
      if (!Tac.isSubgraph(function.op())) {
        addBlocks(function.op(), skipsHost, pending);
      }
      while (!pending.isEmpty()) {
        PendingBlock next = pending.remove();
        Map<Op, Target> targets = new HashMap<>();
        for (Op op : next.block) {
          Optional<Target> target = Target.of(op);
          boolean onHost = target.map(Target::isHost).orElse(true);
          if (target.isPresent() && isMovable(op) && !(onHost && next.skipsHost)) {
            targets.put(op, target.get());
          }
          if (onHost && !op.has(Trait.SYMBOL_TABLE)) {
            addBlocks(op, true, pending);
          }
        }
        if (!targets.isEmpty()) {
          plans.add(Partition.of(next.block, targets, accesses));
        }
      }
    }
    return plans;
  }

  private static boolean isMovable(Op op) {
    return !op.has(Trait.TERMINATOR) && op.successors().isEmpty() && !Tac.isSubgraph(op);
  }

  private static void addBlocks(Op op, boolean skipsHost, Deque<PendingBlock> pending) {
    for (Region region : op.regions()) {
      region.blocks().forEach(block -> pending.add(new PendingBlock(block, skipsHost)));
    }
  }

  private static void raiseAll(Op module, List<List<Partition.Group>> plans) {
    Set<String> symbols = Tac.symbols(module);
    Set<String> taken = Tac.subgraphs(module).keySet();
    int number = 0;
    for (List<Partition.Group> groups : plans) {
      Block block = groups.get(0).ops.get(0).block();
      groups.forEach(group -> group.ops.forEach(block::append));
      for (Partition.Group group : groups) {
        if (group.target.isPresent()) {
          while (taken.contains("func_" + number)) {
            number++;
          }
          Op function = Builder.atEnd(module.region(0).entry()).op(FuncDialect.FUNC).build();
          Tac.declare(function, "func_" + number++, group.target.get(), symbols);
          outline(group.ops, function);
        }
      }
    }
  }

  /** Makes neighbouring {@code ops} the body of {@code function}, and puts a call there. */
  private static void outline(List<Op> ops, Op function) {
    Set<Op> inside = new LinkedHashSet<>();
    ops.forEach(op -> inside.addAll(op.preOrder()));
    Block body = function.addRegion().addBlock();
    Map<Value, Value> arguments = new LinkedHashMap<>();
    for (Op op : inside) {
      for (Use use : op.inputs()) {
        if (!inside.contains(use.value().owner())) {
          use.set(arguments.computeIfAbsent(use.value(), value -> body.addArgument(value.type())));
        }
      }
    }
    Predicate<Use> isOutside = use -> !inside.contains(use.user());
    List<Value> results =
        ops.stream()
            .flatMap(op -> op.results().stream())
            .filter(result -> result.uses().stream().anyMatch(isOutside))
            .toList();
    Op last = ops.get(ops.size() - 1);
    Op call =
        Builder.after(last)
            .op(FuncDialect.CALL, List.copyOf(arguments.keySet()))
            .with(Tac.CALLEE, new Attribute.Symbol(new Func(function).name()))
            .with(Tac.INTERFACE, Text.of(Tac.interfaceName(function).orElseThrow()))
            .at(last.location())
            .build(Builder.typesOf(results));
    Target.required(function).mark(call);
    for (int i = 0; i < results.size(); i++) {
      results.get(i).replaceUsesWith(call.result(i), isOutside);
    }
    ops.forEach(body::append);
    Builder.atEnd(body).op(FuncDialect.RETURN, results).at(last.location()).build();
    Type type = Type.function(Builder.typesOf(body.arguments()), Builder.typesOf(results));
    function.setAttribute(Func.TYPE, new Attribute.OfType(type));
    function.setLocation(last.location());
  }
}
