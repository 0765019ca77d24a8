/**
 * Finds where annotations compete, so that only the order of ops decides a sharding. Start with
 * {@link dev.settle.sharding.order.OrderDependence}.
 */
@NullMarked
package dev.settle.sharding.order;

import org.jspecify.annotations.NullMarked;
