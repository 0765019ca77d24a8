/** Reads and prints MLIR text. {@link dev.settle.graph.mlir.MlirReader} is the place to start. */
@NullMarked
package dev.settle.graph.mlir;

import org.jspecify.annotations.NullMarked;
