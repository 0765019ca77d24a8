/** The {@code gpu} family of dialects. */
@NullMarked
package dev.settle.graph.dialect.gpu;

import org.jspecify.annotations.NullMarked;
