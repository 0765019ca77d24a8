/** TensorFlow's dialects: tf, tf_type, tf_executor and tf_device. */
@NullMarked
package dev.settle.graph.dialect.tensorflow;

import org.jspecify.annotations.NullMarked;
