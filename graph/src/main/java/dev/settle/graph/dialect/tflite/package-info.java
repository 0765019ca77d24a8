/** TensorFlow Lite's {@code tfl} dialect, and the quantised types that its ops take. */
@NullMarked
package dev.settle.graph.dialect.tflite;

import org.jspecify.annotations.NullMarked;
