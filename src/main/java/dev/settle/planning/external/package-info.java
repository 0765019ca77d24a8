/** Runs a method in another process, and leaves nothing of it behind. */
@NullMarked
package dev.settle.planning.external;

import org.jspecify.annotations.NullMarked;
