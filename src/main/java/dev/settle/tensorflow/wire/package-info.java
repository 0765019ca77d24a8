/** Reads protobuf's binary format in place, as ranges of a file's bytes. */
@NullMarked
package dev.settle.tensorflow.wire;

import org.jspecify.annotations.NullMarked;
