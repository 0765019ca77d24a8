/** Seeded simulated annealing, with one incremental state for each objective. */
@NullMarked
package dev.settle.planning.search;

import org.jspecify.annotations.NullMarked;
