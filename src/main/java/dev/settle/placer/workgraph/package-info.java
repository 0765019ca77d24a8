/** The graph that TensorFlow's Placer receives, with TensorFlow's order of nodes and edges. */
@NullMarked
package dev.settle.placer.workgraph;

import org.jspecify.annotations.NullMarked;
