/** Runs a method on a workload: the list of methods, the default one, and the checked result. */
@NullMarked
package dev.settle.planning.run;

import org.jspecify.annotations.NullMarked;
