/** Reduces the output of {@code llvm-tblgen --dump-json} to tables of op definitions. */
@NullMarked
package dev.settle.graph.dialect.ods.dump;

import org.jspecify.annotations.NullMarked;
