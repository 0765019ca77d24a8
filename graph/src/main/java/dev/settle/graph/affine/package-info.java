/** Affine expressions, maps and integer sets, and their text. */
@NullMarked
package dev.settle.graph.affine;

import org.jspecify.annotations.NullMarked;
