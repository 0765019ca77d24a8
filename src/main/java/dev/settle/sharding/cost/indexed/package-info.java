/** How XLA's partitioner runs a gather or a scatter. */
@NullMarked
package dev.settle.sharding.cost.indexed;

import org.jspecify.annotations.NullMarked;
