/** Converts TensorFlow's shapes and constant tensors to attributes of the op graph. Internal. */
@NullMarked
package dev.settle.tensorflow.constant;

import org.jspecify.annotations.NullMarked;
