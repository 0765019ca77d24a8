/** The sharding rules and the costs of StableHLO, CHLO and Shardy's own ops. */
@NullMarked
package dev.settle.graph.dialect.stablehlo.rule;

import org.jspecify.annotations.NullMarked;
