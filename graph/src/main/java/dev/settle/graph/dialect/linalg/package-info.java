/** The {@code linalg} family of dialects. */
@NullMarked
package dev.settle.graph.dialect.linalg;

import org.jspecify.annotations.NullMarked;
