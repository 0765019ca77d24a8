/** The shape rules of TensorFlow's ops, with a class for each family of them. */
@NullMarked
package dev.settle.graph.dialect.tensorflow.shape;

import org.jspecify.annotations.NullMarked;
