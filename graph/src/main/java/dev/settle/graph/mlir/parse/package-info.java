/** Parses MLIR text. Not for use by other code: see {@code MlirReader}. */
@NullMarked
package dev.settle.graph.mlir.parse;

import org.jspecify.annotations.NullMarked;
