/**
 * The two analyses by which XLA's auto-clustering keeps stateful ops apart: which ops must be
 * constant at compile time, and which writes to resources come before which reads.
 */
@NullMarked
package dev.settle.jit.ordering;

import org.jspecify.annotations.NullMarked;
