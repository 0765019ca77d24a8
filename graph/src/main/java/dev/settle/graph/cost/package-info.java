/** How a dialect states the work of its ops. */
@NullMarked
package dev.settle.graph.cost;

import org.jspecify.annotations.NullMarked;
