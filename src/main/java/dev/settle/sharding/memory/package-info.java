/** The memory that a sharded program takes on each device. */
@NullMarked
package dev.settle.sharding.memory;

import org.jspecify.annotations.NullMarked;
