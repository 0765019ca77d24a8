/** Reads and writes whole files under the rules that every command shares. */
@NullMarked
package dev.settle.io;

import org.jspecify.annotations.NullMarked;
