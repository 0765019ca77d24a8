/** The {@code llvm} family of dialects. */
@NullMarked
package dev.settle.graph.dialect.llvm;

import org.jspecify.annotations.NullMarked;
