/** Prints MLIR text. Not for use by other code: see {@code MlirPrinter}. */
@NullMarked
package dev.settle.graph.mlir.print;

import org.jspecify.annotations.NullMarked;
