/** What a dialect reads and prints its ops' custom forms with. */
@NullMarked
package dev.settle.graph.mlir.syntax;

import org.jspecify.annotations.NullMarked;
