/**
 * A flow graph compiled into arrays of dense numbers, which all analyses of a graph share.
 * Internal.
 */
@NullMarked
package dev.settle.dataflow.index;

import org.jspecify.annotations.NullMarked;
