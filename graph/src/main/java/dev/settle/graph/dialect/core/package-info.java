/** MLIR's own dialects: builtin, func, arith, cf and scf. */
@NullMarked
package dev.settle.graph.dialect.core;

import org.jspecify.annotations.NullMarked;
