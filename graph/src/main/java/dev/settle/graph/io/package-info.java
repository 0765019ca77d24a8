/** Reads the files that the readers are given, and runs a step of large work on another thread. */
@NullMarked
package dev.settle.graph.io;

import org.jspecify.annotations.NullMarked;
