/**
 * The sparse solver. Start at {@link dev.settle.dataflow.Analysis} and {@link
 * dev.settle.dataflow.Solver}.
 */
@NullMarked
package dev.settle.dataflow;

import org.jspecify.annotations.NullMarked;
