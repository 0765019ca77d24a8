/** Shardy's propagation: the step at one op, and the schedule of steps. */
@NullMarked
package dev.settle.sharding.propagation;

import org.jspecify.annotations.NullMarked;
