/**
 * Writes a {@code tf_executor} module as a GraphDef. Start at {@link
 * dev.settle.tensorflow.export.GraphDefExporter}.
 */
@NullMarked
package dev.settle.tensorflow.export;

import org.jspecify.annotations.NullMarked;
