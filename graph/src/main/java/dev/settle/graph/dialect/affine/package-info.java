/** The {@code affine} family of dialects. */
@NullMarked
package dev.settle.graph.dialect.affine;

import org.jspecify.annotations.NullMarked;
