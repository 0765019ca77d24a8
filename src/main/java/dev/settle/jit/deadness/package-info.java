/** The conditions under which each node of a TensorFlow graph runs. Start at {@code Deadness}. */
@NullMarked
package dev.settle.jit.deadness;

import org.jspecify.annotations.NullMarked;
