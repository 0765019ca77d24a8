package dev.settle.passes.builtin.variables;

import static dev.settle.passes.builtin.support.TfOps.control;
import static dev.settle.passes.builtin.support.TfOps.wrapInIsland;

import dev.settle.graph.Attribute;
import dev.settle.graph.Attributes;
import dev.settle.graph.Block;
import dev.settle.graph.Builder;
import dev.settle.graph.Func;
import dev.settle.graph.Location;
import dev.settle.graph.Op;
import dev.settle.graph.Type;
import dev.settle.graph.Types;
import dev.settle.graph.Value;
import dev.settle.passes.builtin.support.TfOps;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Threads chains through a {@code tf.While}. A chain is one more value in the loop's state. */
final class LoopEdits {
  private static final Type CHAIN = Type.tensor(Types.I32);

  private LoopEdits() {}

  /** Replaces the body's control fetches with chains, each of which the given islands wait for. */
  static void threadBody(Func body, List<List<Op>> chains) {
    Op graph = body.entry().first().orElseThrow();
    Block islands = graph.region(0).entry();
    Op fetch = TfOps.terminator(graph);
    Set<Value> fetchedControls = dropControls(fetch);
    Builder top = Builder.before(islands.first().orElseThrow());
    List<Value> fetched = fetch.operands();
    for (List<Op> chain : chains) {
      Value argument = body.entry().addArgument(CHAIN);
      Op source = identity(top, argument, List.of(), graph.location());
      List<Value> awaited = new ArrayList<>();
      for (Op island : chain) {
        island.setOperands(plus(island.operands(), List.of(control(source))));
        if (fetchedControls.contains(control(island))) {
          awaited.add(control(island));
        }
      }
      fetched.add(identity(Builder.before(fetch), argument, awaited, graph.location()).result(0));
    }
    fetch.setOperands(fetched);

    int old = graph.resultCount();
    Op wider = widen(graph, graph.operands(), old, chains.size());
    Op exit = TfOps.terminator(body.op());
    exit.setOperands(plus(exit.operands(), wider.results().subList(old, wider.resultCount())));
    extendType(body, chains.size(), chains.size());
  }

  /** Gives the condition arguments for the chains, which it ignores. */
  static void threadCondition(Func condition, int chains) {
    for (int i = 0; i < chains; i++) {
      condition.entry().addArgument(CHAIN);
    }
    extendType(condition, chains, 0);
  }

  /** Starts each chain of a loop from one constant. */
  static void threadCaller(Op loop, int chains) {
    Op island = loop.parent().orElseThrow();
    Op one =
        Builder.before(island)
            .op(TfOps.CONST)
            .with("value", new Attribute.Dense("1", CHAIN))
            .at(loop.location())
            .build(CHAIN);
    List<Value> starts = Collections.nCopies(chains, wrapInIsland(one, List.of()).result(0));
    int old = loop.resultCount();
    Op wider = widen(loop, plus(loop.operands(), starts), old, chains);
    TfOps.terminator(island).setOperands(wider.results());
    widen(island, island.operands(), old, chains);
  }

  /** Returns the controls that reached the fetch, directly or by way of a NoOp that now goes. */
  private static Set<Value> dropControls(Op fetch) {
    Set<Value> reached = new HashSet<>(fetch.operands());
    fetch.setOperands(fetch.operands().stream().filter(v -> !v.type().isControl()).toList());
    List<Op> lastFirst = fetch.block().ops();
    Collections.reverse(lastFirst);
    for (Op op : lastFirst) {
      boolean isNoOp = op.is(TfOps.ISLAND) && TfOps.wrapped(op).orElseThrow().is("tf.NoOp");
      if (isNoOp && reached.contains(control(op)) && !control(op).hasUses()) {
        reached.addAll(op.operands());
        op.erase();
      }
    }
    return reached;
  }

  private static Op identity(Builder place, Value chain, List<Value> awaited, Location location) {
    return wrapInIsland(place.op(TfOps.IDENTITY, chain).at(location).build(CHAIN), awaited);
  }

  /** Replaces an op with one that has results for the chains, from position {@code at} on. */
  private static Op widen(Op op, List<Value> operands, int at, int chains) {
    List<Type> types = new ArrayList<>(Builder.typesOf(op.results()));
    types.addAll(at, Collections.nCopies(chains, CHAIN));
    Op wider =
        Builder.before(op)
            .op(op.name(), operands)
            .with(op.attributes())
            .at(op.location())
            .build(types);
    if (!op.regions().isEmpty()) {
      op.region(0).entry().forEach(wider.addRegion().addBlock()::append);
    }
    for (Value result : op.results()) {
      result.replaceUsesWith(wider.result(result.index() + (result.index() < at ? 0 : chains)));
    }
    op.erase();
    return wider;
  }

  private static void extendType(Func function, int arguments, int results) {
    Type.Signature old = function.type();
    Type type =
        Type.function(
            plus(old.inputs().castToList(), Collections.nCopies(arguments, CHAIN)),
            plus(old.results().castToList(), Collections.nCopies(results, CHAIN)));
    function.op().setAttribute(Func.TYPE, new Attribute.OfType(type));
    extendDictionaries(function.op(), Func.ARGUMENT_ATTRIBUTES, arguments);
    extendDictionaries(function.op(), Func.RESULT_ATTRIBUTES, results);
  }

  private static void extendDictionaries(Op function, String name, int count) {
    if (function.attributes().has(name)) {
      List<Attribute> empty = Collections.nCopies(count, Attributes.EMPTY);
      function.setAttribute(
          name, Attribute.array(plus(function.attributes().elements(name), empty)));
    }
  }

  private static <T> List<T> plus(List<T> first, List<T> second) {
    List<T> both = new ArrayList<>(first);
    both.addAll(second);
    return both;
  }
}
