/** How a dialect states the shapes of the results of its ops. */
@NullMarked
package dev.settle.graph.shape;

import org.jspecify.annotations.NullMarked;
