/** The shapes and sizes of a model's tensors. */
@NullMarked
package dev.settle.tensorflow.shape;

import org.jspecify.annotations.NullMarked;
