/**
 * Runs passes over an op graph. A {@link dev.settle.passes.Pass} is registered in a {@link
 * dev.settle.passes.PassRegistry}, which makes a {@link dev.settle.passes.Pipeline} from MLIR's
 * syntax or from the passes' priorities.
 */
@NullMarked
package dev.settle.passes;

import org.jspecify.annotations.NullMarked;
