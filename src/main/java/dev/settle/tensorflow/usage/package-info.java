/** Says what each node of a model is run for: a request, loading, a checkpoint, or nothing. */
@NullMarked
package dev.settle.tensorflow.usage;

import org.jspecify.annotations.NullMarked;
