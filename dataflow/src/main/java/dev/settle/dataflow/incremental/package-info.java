/** Brings a solution up to date after an edit. Internal. */
@NullMarked
package dev.settle.dataflow.incremental;

import org.jspecify.annotations.NullMarked;
