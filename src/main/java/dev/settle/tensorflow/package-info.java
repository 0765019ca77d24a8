/**
 * Reads TensorFlow's model files into op graphs, and writes them back with other devices. Start at
 * {@link dev.settle.tensorflow.Model}.
 *
 * <p>The packages below are internal. {@code wire} and {@code text} read protobuf's two formats in
 * place, {@code patch} edits them, and {@code registry} holds TensorFlow's op definitions.
 */
@NullMarked
package dev.settle.tensorflow;

import org.jspecify.annotations.NullMarked;
