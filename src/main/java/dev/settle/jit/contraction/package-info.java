/**
 * Merges the candidates of auto-clustering into clusters, in exactly TensorFlow's order. Internal.
 *
 * <p>The result is greedy and not a fixpoint, so it depends on the order in which edges are tried.
 * That order comes from the ranks and neighbour lists of the {@code CycleGraph}. Start with {@link
 * dev.settle.jit.contraction.Contraction}.
 */
@NullMarked
package dev.settle.jit.contraction;

import org.jspecify.annotations.NullMarked;
