/** How XLA's partitioner runs each kind of op on sharded operands. */
@NullMarked
package dev.settle.sharding.cost.ops;

import org.jspecify.annotations.NullMarked;
