/** Settle's own passes, which {@link dev.settle.passes.builtin.BuiltinPasses} lists. */
@NullMarked
package dev.settle.passes.builtin;

import org.jspecify.annotations.NullMarked;
