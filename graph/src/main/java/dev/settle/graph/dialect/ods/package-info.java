/**
 * Dialects that are read from MLIR's op definitions (ODS), and the interpreter of their formats.
 */
@NullMarked
package dev.settle.graph.dialect.ods;

import org.jspecify.annotations.NullMarked;
