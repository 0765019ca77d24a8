/** The op graph: ops, values, blocks, regions, attributes, types and locations. */
@NullMarked
package dev.settle.graph;

import org.jspecify.annotations.NullMarked;
