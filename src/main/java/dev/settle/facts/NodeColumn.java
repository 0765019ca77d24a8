package dev.settle.facts;

import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.io.Plurals;
import dev.settle.jit.ordering.MustBeConstant;
import dev.settle.jit.ordering.ResourceOrder;
import dev.settle.jit.ordering.UnsafePair;
import java.util.List;

/** The answers of one {@link NodeAnalysis}, in words. */
sealed interface NodeColumn {
  /**
   * One reason for a node's answer.
   *
   * @param origin says where the fact arises
   * @param steps the ops from there to the node
   */
  record Chain(String origin, List<Op> steps) {}

  static NodeColumn solve(NodeAnalysis analysis, OpGraph graph) {
    return switch (analysis) {
      case MUST_BE_CONSTANT -> new Constant(MustBeConstant.of(graph));
      case RESOURCE_ORDER -> new Order(ResourceOrder.of(graph));
    };
  }

  NodeAnalysis analysis();

  /** Returns the whole answer for a node. */
  String cell(Op op);

  /** Returns the answer in a few words, however long the whole one is. */
  String brief(Op op);

  /** Returns the number of reasons for a node's answer, which is 0 if it has no fact. */
  int origins(Op op);

  /** Returns the first reasons for a node's answer. */
  List<Chain> chains(Op op, int limit);

  /** Says what it means that a node has no fact. */
  String withoutOrigin();

  /** Says how many nodes have a fact, and how many reasons they have in all. */
  String total(int nodes, long origins);

  record Constant(MustBeConstant facts) implements NodeColumn {
    @Override
    public NodeAnalysis analysis() {
      return NodeAnalysis.MUST_BE_CONSTANT;
    }

    @Override
    public String cell(Op op) {
      return facts.holds(op) ? "constant" : FactTable.NONE;
    }

    @Override
    public String brief(Op op) {
      return cell(op);
    }

    @Override
    public int origins(Op op) {
      return facts.holds(op) ? 1 : 0;
    }

    @Override
    public List<Chain> chains(Op op, int limit) {
      return facts.why(op).map(Constant::chain).stream().toList();
    }

    private static Chain chain(MustBeConstant.Demand demand) {
      String user = NodeTable.nameOf(demand.user());
      return new Chain("the constant input '" + demand.input() + "' of " + user, demand.path());
    }

    @Override
    public String withoutOrigin() {
      return "no constant input needs it, or it only hands a value on";
    }

    @Override
    public String total(int nodes, long origins) {
      return Plurals.count(nodes, "node") + " that XLA must evaluate while it compiles";
    }
  }

  record Order(ResourceOrder facts) implements NodeColumn {
    @Override
    public NodeAnalysis analysis() {
      return NodeAnalysis.RESOURCE_ORDER;
    }

    @Override
    public String cell(Op op) {
      return origins(op) == 0 ? FactTable.NONE : String.join("; ", namesOfWritesBefore(op));
    }

    List<String> namesOfWritesBefore(Op op) {
      return facts.writesBefore(op, Integer.MAX_VALUE).stream().map(NodeTable::nameOf).toList();
    }

    @Override
    public String brief(Op op) {
      int writes = origins(op);
      return writes == 0 ? FactTable.NONE : "reads after " + Plurals.count(writes, "write");
    }

    @Override
    public int origins(Op op) {
      return facts.countWritesBefore(op);
    }

    @Override
    public List<Chain> chains(Op op, int limit) {
      return facts.writesBefore(op, limit).stream().map(write -> chain(write, op)).toList();
    }

    private Chain chain(Op write, Op read) {
      List<Op> path = facts.path(new UnsafePair(write, read));
      return new Chain("the write " + NodeTable.nameOf(write), path);
    }

    @Override
    public String withoutOrigin() {
      return "it reads no resource, or no write comes before it";
    }

    @Override
    public String total(int nodes, long origins) {
      return Plurals.count(nodes, "read")
          + " after a write, in "
          + Plurals.count(origins, "unsafe pair");
    }
  }
}
