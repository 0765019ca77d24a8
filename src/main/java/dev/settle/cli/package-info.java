/** The command line. A command parses its arguments, calls the library and prints. */
@NullMarked
package dev.settle.cli;

import org.jspecify.annotations.NullMarked;
