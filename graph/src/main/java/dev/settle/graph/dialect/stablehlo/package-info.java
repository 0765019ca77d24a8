/** StableHLO and the two dialects that come with it in JAX's programs: CHLO and Shardy. */
@NullMarked
package dev.settle.graph.dialect.stablehlo;

import org.jspecify.annotations.NullMarked;
