/** TensorFlow Lite's target-aware conversion. Internal: a pipeline names its passes. */
@NullMarked
package dev.settle.passes.builtin.tflite;

import org.jspecify.annotations.NullMarked;
