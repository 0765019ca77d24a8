/** Edits a binary or text model file, and keeps the bytes of all that is not edited. */
@NullMarked
package dev.settle.tensorflow.patch;

import org.jspecify.annotations.NullMarked;
