/** Handles several input files at once, and joins what a command prints for each. */
@NullMarked
package dev.settle.io.several;

import org.jspecify.annotations.NullMarked;
