/** Writes a prediction of shardings as text, TSV or JSON. */
@NullMarked
package dev.settle.sharding.output;

import org.jspecify.annotations.NullMarked;
