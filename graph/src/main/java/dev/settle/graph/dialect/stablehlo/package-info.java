/** The {@code stablehlo} family of dialects. */
@NullMarked
package dev.settle.graph.dialect.stablehlo;

import org.jspecify.annotations.NullMarked;
