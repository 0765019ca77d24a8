/** Lattices of facts, and the cells in which a solver grows them. */
@NullMarked
package dev.settle.lattice;

import org.jspecify.annotations.NullMarked;
