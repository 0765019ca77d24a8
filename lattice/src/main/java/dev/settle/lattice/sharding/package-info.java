/**
 * How a tensor is divided over a mesh of devices, and the lattice in which that knowledge grows.
 */
@NullMarked
package dev.settle.lattice.sharding;

import org.jspecify.annotations.NullMarked;
