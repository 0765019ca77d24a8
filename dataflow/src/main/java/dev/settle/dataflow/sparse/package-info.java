/** The equations of analyses that give a fact to each value of an op graph. Internal. */
@NullMarked
package dev.settle.dataflow.sparse;

import org.jspecify.annotations.NullMarked;
