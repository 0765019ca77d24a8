/** XLA's search for a way to multiply two sharded tensors. */
@NullMarked
package dev.settle.sharding.cost.dot;

import org.jspecify.annotations.NullMarked;
