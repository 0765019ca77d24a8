/** The referee: checks and values a plan from scratch, by the definitions alone. */
@NullMarked
package dev.settle.planning.score;

import org.jspecify.annotations.NullMarked;
