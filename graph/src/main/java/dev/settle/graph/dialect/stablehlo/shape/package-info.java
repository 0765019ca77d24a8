/** The shape rules of StableHLO, CHLO and Shardy. */
@NullMarked
package dev.settle.graph.dialect.stablehlo.shape;

import org.jspecify.annotations.NullMarked;
