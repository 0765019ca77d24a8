/** The {@code vector} family of dialects. */
@NullMarked
package dev.settle.graph.dialect.vector;

import org.jspecify.annotations.NullMarked;
