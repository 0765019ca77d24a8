/** Reads the files that the readers are given. */
@NullMarked
package dev.settle.graph.io;

import org.jspecify.annotations.NullMarked;
