/** Predicts where TensorFlow puts each node of a model on a cluster, and explains it. */
@NullMarked
package dev.settle.placer;

import org.jspecify.annotations.NullMarked;
