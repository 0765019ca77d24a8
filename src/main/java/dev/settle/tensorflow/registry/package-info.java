/** TensorFlow's op definitions and element types. */
@NullMarked
package dev.settle.tensorflow.registry;

import org.jspecify.annotations.NullMarked;
