/**
 * The passes of TensorFlow's TPU bridge, which prepares ops to be compiled and replicated.
 * Internal: a pipeline names them.
 */
@NullMarked
package dev.settle.passes.builtin.tpu;

import org.jspecify.annotations.NullMarked;
