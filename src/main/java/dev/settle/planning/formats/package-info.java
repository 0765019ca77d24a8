/** The JSON formats of graphs, splits and traces. */
@NullMarked
package dev.settle.planning.formats;

import org.jspecify.annotations.NullMarked;
