package dev.settle.graph.flow;

import dev.settle.graph.Block;
import dev.settle.graph.IrNode;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Region;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import dev.settle.graph.flow.FlowEdge.Carry;
import dev.settle.graph.flow.FlowEdge.Read;
import dev.settle.graph.flow.FlowEdge.Run;
import dev.settle.graph.flow.FlowEdge.Write;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.eclipse.collections.api.multimap.list.MutableListMultimap;
import org.eclipse.collections.impl.multimap.list.FastListMultimap;
import org.jspecify.annotations.Nullable;

/**
 * The edges at each vertex of a {@link FlowGraph}. It stores those that a {@link Flow} adds, and
 * reads the rest from the ops' own operands and results.
 */
final class FlowAdjacency {
  private final OpGraph graph;
  private final MutableListMultimap<IrNode, FlowEdge> bySource = new FastListMultimap<>();
  private final MutableListMultimap<IrNode, FlowEdge> byTarget = new FastListMultimap<>();

  /** The operands that their op only hands on, and does not read. */
  private final Set<Use> carriedOperands = new HashSet<>();

  /** The ids of the values that their op only receives, and does not write. */
  private final BitSet carriedOutputs = new BitSet();

  private @Nullable Set<IrNode> vertices;

  FlowAdjacency(FlowGraph flows) {
    graph = flows.program();
    List<Use> read = new ArrayList<>();
    for (Op op : graph.ops()) {
      Flow flow = flows.flowOf(op).orElse(null);
      if (flow instanceof Flow.Declared declared) {
        addDeclared(declared);
        read.addAll(declared.alsoRead());
        read.addAll(declared.callsUnseenCode() ? op.inputs() : List.of());
      } else if (flow instanceof Flow.Assumed assumed) {
        addAssumed(assumed);
      }
    }
    // The flow of one op may carry an operand that the flow of another reads.
    read.forEach(carriedOperands::remove);
  }

  private void addDeclared(Flow.Declared flow) {
    Op op = flow.op();
    flow.jumps().forEach(this::add);
    for (Carry carry : flow.carries()) {
      add(carry);
      carry.use().ifPresent(carriedOperands::add);
      if (carry.target().owner() == op) {
        carriedOutputs.set(carry.target().id());
      }
    }
    for (Flow.UnknownExit exit : flow.unknownExits()) {
      exit.jumps().forEach(this::add);
      exit.outputs().forEach(output -> add(new Write(exit.terminator(), output)));
    }
    if (flow.getsResultsFromElsewhere()) {
      for (Value result : op.results()) {
        carriedOutputs.set(result.id(), !flow.callsUnseenCode() && !result.type().isControl());
      }
    }
    flow.derived().forEach(output -> carriedOutputs.clear(output.id()));
    for (Value argument : op.regionArguments()) {
      if (!carriedOutputs.get(argument.id())) {
        add(new Write(op, argument));
      }
    }
  }

  private void addAssumed(Flow.Assumed flow) {
    Op op = flow.op();
    flow.jumps().forEach(this::add);
    flow.inputs().forEach(input -> add(new Read(input, op)));
    flow.returned().forEach(input -> add(new Read(input, op)));
    flow.outputs().forEach(output -> add(new Write(op, output)));
    flow.passed().forEach(output -> add(new Write(op, output)));
  }

  private void add(FlowEdge edge) {
    bySource.put(edge.source(), edge);
    byTarget.put(edge.target(), edge);
  }

  Set<FlowEdge> incoming(IrNode vertex) {
    Set<FlowEdge> edges = new LinkedHashSet<>();
    if (vertex instanceof Op op) {
      addReads(op.inputs(), edges);
      if (op.parent().isPresent()) {
        edges.add(new Run(op.block(), op));
      }
    } else if (vertex instanceof Value.Result result) {
      addWrite(result, edges);
    }
    edges.addAll(byTarget.get(vertex));
    return edges;
  }

  Set<FlowEdge> outgoing(IrNode vertex) {
    Set<FlowEdge> edges = new LinkedHashSet<>();
    if (vertex instanceof Op op) {
      op.results().forEach(result -> addWrite(result, edges));
    } else if (vertex instanceof Value value) {
      addReads(value.uses(), edges);
    } else if (vertex instanceof Block block) {
      block.forEach(op -> edges.add(new Run(block, op)));
    }
    edges.addAll(bySource.get(vertex));
    return edges;
  }

  private void addReads(List<Use> uses, Set<FlowEdge> edges) {
    for (Use use : uses) {
      if (!carriedOperands.contains(use) && contains(use.user())) {
        edges.add(new Read(use, use.user()));
      }
    }
  }

  private void addWrite(Value result, Set<FlowEdge> edges) {
    if (!carriedOutputs.get(result.id())) {
      edges.add(new Write(result.owner(), result));
    }
  }

  boolean contains(IrNode vertex) {
    Op holder;
    if (vertex instanceof Value value) {
      holder = value.owner();
    } else {
      holder = vertex instanceof Block block ? block.owner() : (Op) vertex;
    }
    return graph.containsVertex(holder) && holder.isWithin(graph.module());
  }

  synchronized Set<IrNode> vertices() {
    if (vertices == null) {
      Set<IrNode> all = new LinkedHashSet<>();
      for (Op op : graph.ops()) {
        all.add(op);
        all.addAll(op.results());
        for (Region region : op.regions()) {
          all.addAll(region.blocks());
          region.blocks().forEach(block -> all.addAll(block.arguments()));
        }
      }
      vertices = Collections.unmodifiableSet(all);
    }
    return vertices;
  }
}
