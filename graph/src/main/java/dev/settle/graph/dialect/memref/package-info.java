/** The {@code memref} family of dialects. */
@NullMarked
package dev.settle.graph.dialect.memref;

import org.jspecify.annotations.NullMarked;
