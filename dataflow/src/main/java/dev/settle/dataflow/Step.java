package dev.settle.dataflow;

import dev.settle.graph.Op;
import dev.settle.graph.Value;

/**
 * One step of a {@link Chain}: an op that made a fact, or passed it on.
 *
 * @param op the op whose transfer function ran, that sent the value along a flow edge, or at which
 *     it crossed a boundary. It has the name and the position to show.
 * @param value the value that got the fact
 * @param fact what this step gave the value, which other steps may add to
 * @param <T> the type of a fact
 */
public record Step<T>(Op op, Value value, T fact) {}
