/**
 * The fixpoint over pairs of an analysis and a numbered node. It knows nothing of the IR. Read
 * {@link dev.settle.dataflow.engine.Equations}, then {@link dev.settle.dataflow.engine.Fixpoint}.
 * Internal.
 */
@NullMarked
package dev.settle.dataflow.engine;

import org.jspecify.annotations.NullMarked;
