/**
 * Predicts which ops XLA's auto-clustering compiles together, and explains what keeps them apart.
 * Start with {@link dev.settle.jit.AutoClustering}.
 */
@NullMarked
package dev.settle.jit;

import org.jspecify.annotations.NullMarked;
