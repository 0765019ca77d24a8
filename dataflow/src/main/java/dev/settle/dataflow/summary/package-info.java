/**
 * Matches each call with its return, at any depth, by tabulating a summary of each procedure. It
 * knows only numbered nodes, so it serves op graphs and JGraphT graphs alike. Start with {@code
 * Supergraph}, then {@code TableEquations}. Internal.
 */
@NullMarked
package dev.settle.dataflow.summary;

import org.jspecify.annotations.NullMarked;
