/** What ops compute: their constants and integer ranges, and the arithmetic that dialects share. */
@NullMarked
package dev.settle.graph.fold;

import org.jspecify.annotations.NullMarked;
