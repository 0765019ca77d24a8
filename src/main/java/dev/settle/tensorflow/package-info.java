/** Reads TensorFlow's model files into op graphs, and writes them back with other devices. */
@NullMarked
package dev.settle.tensorflow;

import org.jspecify.annotations.NullMarked;
