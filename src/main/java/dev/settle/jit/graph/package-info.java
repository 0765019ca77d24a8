/** The placed graph that the clustering pass receives. It is internal to {@code jit}. */
@NullMarked
package dev.settle.jit.graph;

import org.jspecify.annotations.NullMarked;
