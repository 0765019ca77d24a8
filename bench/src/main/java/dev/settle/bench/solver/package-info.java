/** Settle's solver and its peers on the JVM, each measured in a process of its own. */
@NullMarked
package dev.settle.bench.solver;

import org.jspecify.annotations.NullMarked;
