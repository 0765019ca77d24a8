/** Minimises a sum of costs that each depend on one choice or on two. */
@NullMarked
package dev.settle.planning.choices;

import org.jspecify.annotations.NullMarked;
