/** Placement problems, plans, and the interface that a placement method implements. */
@NullMarked
package dev.settle.planning;

import org.jspecify.annotations.NullMarked;
