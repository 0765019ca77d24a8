package dev.settle.graph;

/** A part of a program that flow can lead to: a vertex of the flow graph. Compared by identity. */
public sealed interface IrNode permits Op, Value, Block {
  /** Returns the graph that this belongs to. */
  OpGraph graph();
}
