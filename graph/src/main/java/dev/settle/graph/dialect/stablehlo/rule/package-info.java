/** The sharding rules of StableHLO, CHLO and Shardy's own ops, as Shardy has them. */
@NullMarked
package dev.settle.graph.dialect.stablehlo.rule;

import org.jspecify.annotations.NullMarked;
