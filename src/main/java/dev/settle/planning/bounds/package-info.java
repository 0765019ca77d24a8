/** Proven lower bounds on each objective. */
@NullMarked
package dev.settle.planning.bounds;

import org.jspecify.annotations.NullMarked;
