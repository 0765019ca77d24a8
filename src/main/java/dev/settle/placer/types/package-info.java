/** Infers TensorFlow's full types, to find the variant tensors that cannot leave the host. */
@NullMarked
package dev.settle.placer.types;

import org.jspecify.annotations.NullMarked;
