/**
 * Solves, updates and explains a {@code GraphAnalysis}, on any JGraphT graph. Start with {@code
 * VertexEquations}. Internal.
 */
@NullMarked
package dev.settle.dataflow.vertex;

import org.jspecify.annotations.NullMarked;
