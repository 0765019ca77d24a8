/** The interface through which a dialect tells Settle all that it knows of its ops. */
@NullMarked
package dev.settle.graph.dialect;

import org.jspecify.annotations.NullMarked;
