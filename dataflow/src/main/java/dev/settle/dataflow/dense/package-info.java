/** The equations of analyses that give a fact to each point before and after a vertex. Internal. */
@NullMarked
package dev.settle.dataflow.dense;

import org.jspecify.annotations.NullMarked;
