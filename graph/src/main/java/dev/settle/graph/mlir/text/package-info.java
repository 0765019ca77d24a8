/** What parsing and printing share. Not for use by other code. */
@NullMarked
package dev.settle.graph.mlir.text;

import org.jspecify.annotations.NullMarked;
