/** Says which devices of a cluster can run an op, from TensorFlow's kernel table. */
@NullMarked
package dev.settle.placer.kernels;

import org.jspecify.annotations.NullMarked;
