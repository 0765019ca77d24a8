/** Where handles to mutable state come from. */
@NullMarked
package dev.settle.graph.handle;

import org.jspecify.annotations.NullMarked;
