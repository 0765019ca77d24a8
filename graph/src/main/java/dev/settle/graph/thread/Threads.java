package dev.settle.graph.thread;

import dev.settle.graph.Attributes;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Value;
import dev.settle.graph.flow.CallGraph;
import dev.settle.graph.flow.FlowGraph;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jgrapht.graph.EdgeReversedGraph;
import org.jgrapht.traverse.BreadthFirstIterator;

/** Asks the dialects of one graph about threads. Ask {@link #of} again after an edit. */
public final class Threads implements OpGraph.Cache {
  private final FlowGraph flow;

  /** The functions that launch threads, and those that call them. */
  private final Set<Func> hosts = new HashSet<>();

  private final CallGraph calls;

  private Threads(OpGraph graph) {
    flow = FlowGraph.of(graph);
    calls = CallGraph.of(graph);
    List<Func> launching =
        graph.ops().stream()
            .filter(Threads::launchesThreads)
            .flatMap(op -> Func.enclosing(op).stream())
            .distinct()
            .toList();
    new BreadthFirstIterator<>(new EdgeReversedGraph<>(calls), launching)
        .forEachRemaining(hosts::add);
  }

  /** Returns the answers for a graph as it is now. */
  public static Threads of(OpGraph graph) {
    return graph.cached(Threads.class, Threads.class, () -> new Threads(graph));
  }

  /** Returns what the dialect of a value's op says of it. Of an unknown op, nothing is known. */
  public static Divergence divergence(Value value) {
    return dialect(value.owner()).map(it -> it.divergence(value)).orElse(Divergence.UNKNOWN);
  }

  private static boolean launchesThreads(Op op) {
    return dialect(op).filter(it -> it.launchesThreads(op)).isPresent();
  }

  private static Optional<DialectThreads> dialect(Op op) {
    return op.kind().dialect(DialectThreads.class);
  }

  /** Returns whether an op is outside any launch, in a function that leads to one. */
  public boolean isOnHost(Op op) {
    if (hosts.isEmpty()) {
      return false;
    }
    Optional<Op> holder = op.parent();
    while (holder.isPresent() && !launchesThreads(holder.get())) {
      Optional<Func> function = Func.of(holder.get());
      if (function.isPresent()) {
        return hosts.contains(function.get());
      }
      holder = holder.get().parent();
    }
    return false;
  }

  /** Returns whether a value is made by the host, or is an argument of a function that it runs. */
  public boolean isOnHost(Value value) {
    if (value instanceof Value.Argument argument) {
      return argument.block().first().filter(this::isOnHost).isPresent();
    }
    return isOnHost(value.owner());
  }

  /** Returns whether a function is for threads to call, and no other function of the graph does. */
  public boolean hasUnseenThreads(Func function) {
    return !hosts.contains(function)
        && dialect(function.op()).filter(it -> it.isDeviceFunction(function)).isPresent()
        && calls.incomingEdgesOf(function).stream()
            .allMatch(call -> calls.getEdgeSource(call).equals(function));
  }

  @Override
  public boolean isOutdatedBy(Op op, String attribute, Attributes before) {
    return flow.isOutdatedBy(op, attribute, before);
  }
}
