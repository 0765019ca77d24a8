/** Finds the dialects on the class path, for the IR. Not for use by other code. */
@NullMarked
package dev.settle.graph.dialect.installed;

import org.jspecify.annotations.NullMarked;
