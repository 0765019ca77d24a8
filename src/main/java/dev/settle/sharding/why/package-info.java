/** The answer to {@code settle shard --why}, as text and as JSON. */
@NullMarked
package dev.settle.sharding.why;

import org.jspecify.annotations.NullMarked;
