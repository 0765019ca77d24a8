/** A problem contracted to the sets of tasks that move together, as arrays for inner loops. */
@NullMarked
package dev.settle.planning.units;

import org.jspecify.annotations.NullMarked;
