/**
 * Settle's own passes, which {@link dev.settle.passes.builtin.BuiltinPasses} lists. Those for any
 * dialect are here, and TensorFlow's are in the packages below, by subject.
 */
@NullMarked
package dev.settle.passes.builtin;

import org.jspecify.annotations.NullMarked;
