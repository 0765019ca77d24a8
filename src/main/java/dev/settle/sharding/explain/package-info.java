/**
 * Why a value has its sharding: where each axis came from, and what kept axes away. Start with
 * {@link dev.settle.sharding.explain.Explainer}.
 */
@NullMarked
package dev.settle.sharding.explain;

import org.jspecify.annotations.NullMarked;
