/** Halo exchange: devices send each other the edges of their shards, with permutes. */
@NullMarked
package dev.settle.sharding.cost.halo;

import org.jspecify.annotations.NullMarked;
