/** Makes a planning problem of a StableHLO program, such as JAX prints. */
@NullMarked
package dev.settle.planning.programs;

import org.jspecify.annotations.NullMarked;
