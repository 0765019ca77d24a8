/** Turns what the Placer finds into diagnostics, and explains why a node is on its device. */
@NullMarked
package dev.settle.placer.diagnostics;

import org.jspecify.annotations.NullMarked;
