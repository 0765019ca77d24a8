/** What dialects say of a GPU's threads: which values differ among them, and where they start. */
@NullMarked
package dev.settle.graph.thread;

import org.jspecify.annotations.NullMarked;
