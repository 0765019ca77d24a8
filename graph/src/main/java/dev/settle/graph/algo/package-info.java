/**
 * Graph algorithms on dense integers, for the hot paths on which JGraphT's are too slow or recurse.
 * Internal: Settle's modules share it, and it may change in any release.
 */
@NullMarked
package dev.settle.graph.algo;

import org.jspecify.annotations.NullMarked;
