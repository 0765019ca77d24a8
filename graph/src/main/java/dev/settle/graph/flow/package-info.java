/** How control and values flow through each kind of op, and what effects it has. */
@NullMarked
package dev.settle.graph.flow;

import org.jspecify.annotations.NullMarked;
