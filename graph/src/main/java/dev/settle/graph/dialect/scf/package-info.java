/** Structured control flow, and the forms and rules that other loops share with it. */
@NullMarked
package dev.settle.graph.dialect.scf;

import org.jspecify.annotations.NullMarked;
