package dev.settle.dataflow;

import dev.settle.graph.Op;

/**
 * One step of the way that a dense fact took. See {@link Solution#whyBefore}.
 *
 * @param op the op that made or changed the fact, that sent it into or out of a block, or at which
 *     it crossed a boundary
 * @param fact the part of the fact that left this step
 * @param <T> the type of a fact
 */
public record PointStep<T>(Op op, T fact) {}
