/**
 * Checks that a graph is well formed. {@link dev.settle.graph.verify.Verifier} says what that is.
 */
@NullMarked
package dev.settle.graph.verify;

import org.jspecify.annotations.NullMarked;
