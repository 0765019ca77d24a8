/** Finds the fields of a message in protobuf's text format, with their positions in the file. */
@NullMarked
package dev.settle.tensorflow.text;

import org.jspecify.annotations.NullMarked;
