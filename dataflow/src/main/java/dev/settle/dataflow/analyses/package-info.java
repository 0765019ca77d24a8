/** The built-in analyses, each written on the solver's public API. */
@NullMarked
package dev.settle.dataflow.analyses;

import org.jspecify.annotations.NullMarked;
