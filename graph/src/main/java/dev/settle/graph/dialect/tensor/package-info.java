/** The {@code tensor} family of dialects. */
@NullMarked
package dev.settle.graph.dialect.tensor;

import org.jspecify.annotations.NullMarked;
