/** Finds the origins of a fact in a finished solution. Internal. */
@NullMarked
package dev.settle.dataflow.explain;

import org.jspecify.annotations.NullMarked;
