/**
 * The passes that place variables, convert them and order their accesses. Internal: a pipeline
 * names them.
 */
@NullMarked
package dev.settle.passes.builtin.variables;

import org.jspecify.annotations.NullMarked;
