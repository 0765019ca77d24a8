/** How a dialect states the way that shardings pass through its ops. */
@NullMarked
package dev.settle.graph.sharding;

import org.jspecify.annotations.NullMarked;
