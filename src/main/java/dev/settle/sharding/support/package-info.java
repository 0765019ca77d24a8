/** Small helpers that the parts of the sharding tools share. */
@NullMarked
package dev.settle.sharding.support;

import org.jspecify.annotations.NullMarked;
